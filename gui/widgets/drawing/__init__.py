"""The shapes of which scenes are made. They know of no frame and no policy."""
