"""A character's sheet, and what any game can put on it."""
