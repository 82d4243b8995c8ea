"""The words that every other part speaks: arrays, settings, errors and what a round passes."""
