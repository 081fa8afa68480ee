"""What a conversation holds: messages, files, mail and proofs. It writes rows in the caller's transaction."""
