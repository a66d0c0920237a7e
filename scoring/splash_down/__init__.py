"""Splash Down: ponds, the game, and the bots that play it."""
