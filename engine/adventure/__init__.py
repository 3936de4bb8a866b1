"""Fights in an order, with rests and waits between them, and their forecast. See docs/adventures.md."""
