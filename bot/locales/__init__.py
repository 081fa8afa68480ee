"""Every sentence that a shopper reads, other than the shop's own words and a model's. So far it is English."""

ENGLISH = "en"
