"""Dungeon Drop: rooms, heroes, quests, advice and the game."""
