"""What Flask serves: routes by page, the sockets, and the guard in front of them."""
