"""Measurements and fitting. Nothing here is part of the product."""
