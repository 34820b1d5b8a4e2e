"""Settings for `gunicorn -c python:webapp.http.gunicorn_config`."""

workers = 1  # the sockets, the quotas and the database's one writer are in its memory
worker_class = "gthread"

# Each open page holds a thread. They are started only as needed, so this is just a ceiling, far
# enough above the limit `connections` that a page too many gets a refusal in words.
threads = 10_000
worker_connections = 2 * threads
