"""What a person does in a scene, and the games that they play there."""
