"""What a pattern is made of, and what it comes to: separation, the census, and growth."""
