"""Policies that look at a message or a visitor before they choose."""
