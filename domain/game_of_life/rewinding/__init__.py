"""Running a board backward, which is exact if it is made of objects that repeat.

Each object has only one past in which it was always itself. `parts.py` finds the objects, and
`past.py` moves each back by arithmetic, and has the engine confirm that they would not have met.
"""
