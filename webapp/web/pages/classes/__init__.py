"""The pages of a class: joining it, teaching it, and its results."""
