"""Conversations and their handoffs. It writes rows in the caller's transaction, and calls nobody."""
