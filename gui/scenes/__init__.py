"""Scenes: one policy's round as a picture that moves and can be touched, and hindsight."""
