"""What the window holds: the timer, the document, undo and work in the background."""
