"""Finished curves as plain data, and the ways to draw them without a window."""
