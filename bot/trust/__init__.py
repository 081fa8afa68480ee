"""The error budget: the rule in force, the shop's labels, and the rounds that certify a threshold."""
