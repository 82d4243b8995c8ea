"""The room as the lecturer and the projector see it."""
