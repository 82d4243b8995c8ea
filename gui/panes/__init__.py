"""The grid of panes, and taking their pictures and numbers away."""
