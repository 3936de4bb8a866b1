"""Encounters, the order of turns, and the console."""
