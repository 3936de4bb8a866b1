"""Scene files: their format, and playing them."""
