"""The shell round the two worlds: pages, sockets, runs, storage and the command line."""
