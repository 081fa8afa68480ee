"""Measure the bot on a shop's own questions and conversations."""
