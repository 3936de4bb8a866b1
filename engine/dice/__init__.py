"""Dice, and the sums and amounts that people type."""
