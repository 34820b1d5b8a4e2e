"""A stretch of a run as a GIF, a PNG, a video's frames or a web page, for pages and commands."""
