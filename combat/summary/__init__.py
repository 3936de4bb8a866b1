"""What an encounter came to, read from its log."""
