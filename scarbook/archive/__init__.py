"""A whole campaign as one JSON file. See docs/keeping.md."""
