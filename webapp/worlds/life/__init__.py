"""The Life page: its world, its commands and its routes."""
