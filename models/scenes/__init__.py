"""What a scene shows and says, as plain data that needs no window."""
