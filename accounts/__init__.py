"""Users, signing in, and the first run."""
