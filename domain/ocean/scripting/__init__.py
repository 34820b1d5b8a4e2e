"""The Ocean as Python objects, for species with behaviour of their own."""
