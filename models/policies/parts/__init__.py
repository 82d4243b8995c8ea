"""What several policies hold as members: tallies, beliefs, weights and models."""
