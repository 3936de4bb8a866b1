"""Forms, made from a ruleset's fields."""
