"""Attacks as people write them: in a line, or in a form."""
