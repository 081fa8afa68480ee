"""A shop's actions as they would be written for Rasa, with nothing of Candor's in them."""
