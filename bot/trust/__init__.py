"""The error budget: the rule in force, the shop's labels, and the audit that proves it."""
