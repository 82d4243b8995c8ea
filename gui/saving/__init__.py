"""What is kept from one launch to the next."""
