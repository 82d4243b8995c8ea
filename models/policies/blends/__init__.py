"""Policies that play a whole row of weights at once: blended forecasts, and portfolios."""
