"""The dialogs that bring in a user's file and show what it says."""
