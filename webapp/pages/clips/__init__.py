"""Downloading a stretch of either world as a GIF, a video or a web page."""
