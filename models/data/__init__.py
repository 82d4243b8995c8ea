"""Users' files: reading them, and what can be learned from a log."""
