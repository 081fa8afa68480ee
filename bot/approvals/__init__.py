"""Requests that a person must approve, and their checks."""
