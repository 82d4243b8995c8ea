"""Around the window: why it could not open, errors that nothing caught, and the self-check."""
