"""Turns scenes into pictures."""
