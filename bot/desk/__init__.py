"""The queue of shoppers who wait for a person, and what agents do."""
