"""Stat blocks on their way into a bestiary, and finding creatures in one."""
