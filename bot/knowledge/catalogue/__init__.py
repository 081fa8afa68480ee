"""Products: their fields, their kinds, and which of them a shopper means."""
