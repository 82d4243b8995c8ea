"""The drawing of what a lesson shows in place of a simulation."""
