"""Lessons: their steps, their files, and the checking of what they claim."""
