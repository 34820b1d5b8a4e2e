"""The science: Life, its still lifes and the Ocean. No web, database or terminal code."""
