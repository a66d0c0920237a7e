"""The pages of a game of Dungeon Drop, and of scoring stashes from photos."""

from webui.dungeon import amending, cards, finishing, stashes, table, turns
from webui.dungeon.context import blueprint

# Importing a module of views adds its routes to the blueprint.
__all__ = ["amending", "blueprint", "cards", "finishing", "stashes", "table", "turns"]
