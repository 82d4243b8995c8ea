"""The views that a pane can show."""
