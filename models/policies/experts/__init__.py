"""Policies that see every expert's reward."""
