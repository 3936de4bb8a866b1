"""Finds the smallest changes that bring a fight to a chosen risk. See docs/forecast.md."""
