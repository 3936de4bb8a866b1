"""An encounter as one viewer may see it."""
