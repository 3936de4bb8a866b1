"""A whole campaign as one JSON file. See docs/keeping.md."""

LARGEST_FILE = 100_000_000
