"""Searching random soups for the objects that they leave."""
