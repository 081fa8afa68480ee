"""Handing over and erasing a shopper's data, so that no backup brings it back."""
