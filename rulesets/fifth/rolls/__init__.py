"""The d20 and its odds: saves, checks and attacks."""
