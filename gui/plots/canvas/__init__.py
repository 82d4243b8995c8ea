"""What every plot is built from: axes, paper to draw on, and lettering."""
