"""Attacks: their record, their line, making one, and its odds."""
