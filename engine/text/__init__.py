"""Events and numbers in words."""
