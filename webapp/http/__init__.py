"""The way in: the server, its guard, sockets, visitors and responses."""
