"""Policies that learn from the reward of their own pull."""
