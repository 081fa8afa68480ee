"""As much of Rasa as a shop's own actions need: a tracker, a domain, forms, and its action server's protocol."""
