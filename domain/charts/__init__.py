"""Charts for a report: declared as data, drawn as SVG or PNG, and observed numbers for them."""
