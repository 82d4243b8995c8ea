"""The main window, which assembles all the other parts."""
