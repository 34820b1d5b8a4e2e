"""Worlds that are being played: `server` holds them, and `worker` runs them."""
