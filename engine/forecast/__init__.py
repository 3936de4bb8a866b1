"""Plays a fight to its end many times, and counts. See docs/forecast.md."""
