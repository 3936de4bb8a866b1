"""Resting, waiting and recovery."""
