"""Views that look inside one run."""
