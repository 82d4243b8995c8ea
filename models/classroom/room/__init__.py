"""The rules of a room in which a class plays from its phones. They know nothing of the network."""
