"""Characters and the log as one viewer may see them."""
