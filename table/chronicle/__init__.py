"""The log as a story, a recap and a search."""
