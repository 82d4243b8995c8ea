"""A teacher's tools: writing lessons, printing them, and setting and marking homework."""
