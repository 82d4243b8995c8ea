"""Policies and worlds that users write."""
