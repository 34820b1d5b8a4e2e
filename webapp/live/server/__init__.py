"""The server's side of live worlds: which are open, in which worker, and who watches."""
