"""Dice and their odds: checks, attacks and initiative."""
