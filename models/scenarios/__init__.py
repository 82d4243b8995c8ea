"""The scenario and its file."""
