"""From evidence to probabilities: numbers in, numbers out."""
