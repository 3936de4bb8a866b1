"""What the games' readers of stat blocks share."""
