"""What is spent and gained, such as magic points or arrows."""
