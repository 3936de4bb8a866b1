"""A whole campaign as one JSON file. See docs/keeping.md."""

# For an upload. `scarbook import` takes any size.
LARGEST_FILE = 100_000_000
