"""Teaches the finder and the namer."""
