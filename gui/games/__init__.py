"""The boards on which a person plays against the policies."""
