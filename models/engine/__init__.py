"""The loop that plays a scenario, and the books that it keeps."""
