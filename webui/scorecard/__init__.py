"""The pages that score the table from photos, and those that check the stashes in a game."""

from webui.scorecard import players, recount, results, stashes
from webui.scorecard.context import in_game, on_its_own

# Importing a module of views adds its routes to the blueprints.
__all__ = ["in_game", "on_its_own", "players", "recount", "results", "stashes"]
