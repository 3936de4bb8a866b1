"""Portraits, and the pictures that they are made of."""
