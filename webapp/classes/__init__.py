"""Teaching a class: the way in, each pupil's world at a glance, and the pool of their results."""
