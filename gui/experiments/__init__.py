"""The dialog that runs experiments, and its plots."""
