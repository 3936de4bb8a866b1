"""What any page needs, and no game does."""
