"""A scenario being watched: curves, history, rewind and edits, still without Qt."""
