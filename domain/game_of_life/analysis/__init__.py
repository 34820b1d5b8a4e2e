"""What a figure is: its fate, its symmetry, its apgcode and its name."""
