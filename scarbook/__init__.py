"""Scarbook: settings, URLs, the command line and scene replay. What ties the apps together."""
