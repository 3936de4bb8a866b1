"""Reads fifth-edition stat blocks. Each JSON format is first written out as text, so one reader serves them all."""
