"""Walking through a lesson in the window."""
