"""Renders scenes and trains the networks in `vision`. Not installed."""
