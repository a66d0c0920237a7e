"""The games that lootlens can play, by their stored names."""

from lootlens.games.game import AnyRules

_ALL: tuple[AnyRules, ...] = ()

CATALOGUE = {rules.name: rules for rules in _ALL}
