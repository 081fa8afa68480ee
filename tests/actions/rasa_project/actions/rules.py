"""Candor has an `actions.rules` too."""

SIZES = ("S", "M", "L")
