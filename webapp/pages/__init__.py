"""Each page's routes, and the two worlds."""

# What a worker imports as it starts, so that it need not stop for that while it runs worlds.
WORKER_MODULES = ("webapp.pages.life.tasks", "webapp.pages.ocean.tasks", "webapp.runs.tables")
