"""Campaigns, their members and tables, the log and undo."""
