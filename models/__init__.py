"""The simulation: no Qt and no printing."""
