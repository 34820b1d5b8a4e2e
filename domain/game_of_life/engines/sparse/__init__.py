"""Patches that sleep while they repeat: the engine that follows a pattern until it settles."""
