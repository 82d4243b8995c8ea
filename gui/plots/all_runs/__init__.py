"""Views that sum up all the runs."""
