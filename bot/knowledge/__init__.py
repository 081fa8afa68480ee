"""What the shop knows: importing it, keeping it, and finding the sentence that answers."""
