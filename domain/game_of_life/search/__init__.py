"""Asking for a figure: a problem, its encoding as clauses, and the solver."""
