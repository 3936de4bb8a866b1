"""Measurements and fault drills against a real server. docs/performance.md has the method."""
