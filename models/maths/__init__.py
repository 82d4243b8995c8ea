"""Numerical routines that know nothing of worlds or policies."""
