"""What the `scarbook` command does."""
