"""The window: item models, the timer, panels and plots. No learning maths lives here."""
