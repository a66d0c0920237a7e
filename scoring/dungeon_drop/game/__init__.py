"""A whole game of Dungeon Drop, from the cards to the score sheet."""
