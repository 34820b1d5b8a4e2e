"""Sweeps of the Ocean, as a page."""
