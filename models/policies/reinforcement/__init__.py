"""Policies for worlds in which a pull moves the state."""
