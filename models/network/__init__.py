"""The server of a room. Nothing else in the program touches the network."""
