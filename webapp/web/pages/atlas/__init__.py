"""The atlas of still lifes, as a page."""
