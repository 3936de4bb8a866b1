"""Reads what a creature can do from its traits and actions. `reading.py` has the whole of it."""
