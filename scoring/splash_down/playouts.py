"""Many imagined endings of one position, played side by side in arrays.

This says the rules a second time, because `Game` is far too slow to play out a thousand endings
for one decision. A test holds the two together, move for move.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from scoring.splash_down.game import Game
from scoring.splash_down.moves import DIE, DUNK_BACKFIRES
from scoring.splash_down.pond import HOME, Colour, Pond

Ints = NDArray[np.intp]
Floats = NDArray[np.float32]
Bools = NDArray[np.bool_]

SCENT_FADE = 0.7  # a fly's scent falls as this power of the distance, so it carries far
SIGHT_FADE = 0.6  # the sight of it falls by this factor with each space, so the nearest stands out


@dataclass(frozen=True)
class Chart:
    """A pond as arrays. Each axis is the spaces, unless it says otherwise."""

    distance: Floats
    risk: Floats
    exposed: Bools  # a frog there can be dunked
    barred: Floats  # [from, roll, to]: 0 where the hop is legal, and minus infinity where not
    reachable: Floats  # [from, to]: the chance that one roll is enough
    lure: Floats  # [fly's pad, scent or sight, to]


@lru_cache(maxsize=8)
def chart(pond: Pond) -> Chart:
    distance = np.array(pond.distances, np.float32)
    rolls = np.arange(len(DIE) + 1)[:, None]
    legal = (distance[:, None] > 0) & (distance[:, None] <= rolls)
    return Chart(
        distance=distance,
        risk=np.array([pad.colour.risk for pad in pond.spaces], np.float32),
        exposed=np.array([pad.colour is not Colour.DARK_GREEN for pad in pond.spaces]),
        barred=np.where(legal, np.float32(0), np.float32(-np.inf)),
        reachable=legal[:, 1:].mean(axis=1, dtype=np.float32),
        lure=np.stack([(1 + distance) ** -SCENT_FADE, SIGHT_FADE**distance], axis=1),
    )


class Playouts:
    """`count` copies of a position, each to be played on its own.

    Arrays about frogs are [seat, copy], and those about spaces are [copy, space]. A method acts
    on the frog to move in each of the `copies` that it is given.
    """

    def __init__(self, game: Game, count: int) -> None:
        def each_frog(values: Sequence[int]) -> Ints:
            return np.repeat(np.array(values)[:, None], count, axis=1)

        self.chart = chart(game.pond)
        self.rules = game.rules
        self.all_flies = sum(game.flies) + sum(len(frog.flies) for frog in game.frogs)
        self.at = each_frog([frog.at for frog in game.frogs])
        self.lives = each_frog([frog.lives for frog in game.frogs])
        self.carried = each_frog([len(frog.flies) for frog in game.frogs])
        self.racing: Bools = each_frog([frog.racing for frog in game.frogs]).astype(bool)
        self.turn: Ints = np.full(count, game.turn)
        self.round: Ints = np.full(count, game.round)
        self.extra_hop: Ints = np.zeros(count, np.intp)  # the reach won by a dunk, or 0

        flies = np.array(game.flies, np.float32)
        self.flies: Floats = np.tile(flies, (count, 1))
        self.lure: Floats = np.tile(self._lure_of(flies[None]), (count, 1, 1))
        catches = [frog.flies.by_pad() for frog in game.frogs]
        first_pads = [[catch[space] for space in range(len(flies))] for catch in catches]
        self._first_pads = np.repeat(np.array(first_pads, np.int16)[:, None], count, axis=1)
        self.seats = np.arange(len(game.frogs))[:, None]

    @property
    def finished(self) -> Bools:
        return ~self.racing & (self.lives > 0)

    def land(self, copies: Ints, spaces: Ints, tails: Bools) -> None:
        """Hop to `spaces`. `tails` counts only where that is a yellow pad."""
        seats = self.turn[copies]
        self.at[seats, copies] = spaces
        self.racing[seats, copies] = spaces != HOME
        self.extra_hop[copies] = 0
        hurt = self.chart.risk[spaces] + 0.5 * tails >= 1
        self._hurt(seats[hurt], copies[hurt])

        fed = (self.flies[copies, spaces] > 0) & self.racing[seats, copies]
        seats, copies, spaces = seats[fed], copies[fed], spaces[fed]
        eaten = self.flies[copies, spaces]
        self.flies[copies, spaces] = 0
        self.lure[copies] -= eaten[:, None, None] * self.chart.lure[spaces]
        self.carried[seats, copies] += eaten.astype(np.intp)
        self._first_pads[seats, copies, spaces] += eaten.astype(np.int16)

    def victims(self, copies: Ints) -> Bools:
        """[seat, copy]: whom a dunk would hit."""
        seats = self.turn[copies]
        here = self.at[seats, copies]
        possible = self.chart.exposed[here] & self.racing[seats, copies]
        hit: Bools = (self.at.take(copies, axis=1) == here) & self.racing.take(copies, axis=1)
        hit &= (self.seats != seats) & possible
        return hit

    def dunk(self, copies: Ints, rolls: Ints) -> None:
        succeeds = rolls % 2 == 0
        self.extra_hop[copies] = rolls * succeeds
        hit = self.victims(copies) & succeeds
        backfires = (self.seats == self.turn[copies]) & (rolls == DUNK_BACKFIRES)
        if self.rules.stealing:
            for seat, robbed in enumerate(hit & (self.carried[:, copies] > 0)):
                self._steal(seat, copies[robbed])
        seats, places = np.nonzero(hit | backfires)
        self._hurt(seats, copies[places])

    def end_turn(self, copies: Ints) -> None:
        """Pass the turn on, except where a dunk has won another hop."""
        copies = copies[self.extra_hop[copies] == 0]
        frogs, turn = len(self.seats), self.turn[copies]
        waits = (self.seats - turn - 1) % frogs + 1
        wait = np.where(self.racing.take(copies, axis=1), waits, frogs).min(axis=0)
        self.round[copies] += turn + wait >= frogs
        self.turn[copies] = (turn + wait) % frogs

    def _steal(self, victim: int, copies: Ints) -> None:
        # The order of a frog's flies is not kept here, so the stolen one is of its commonest pad.
        pads = self._first_pads[victim, copies].argmax(axis=1)
        for seats, change in ((victim, -1), (self.turn[copies], 1)):
            self._first_pads[seats, copies, pads] += change
            self.carried[seats, copies] += change

    def _hurt(self, seats: Ints, copies: Ints) -> None:
        self.lives[seats, copies] -= 1
        out = self.lives[seats, copies] == 0
        if not out.any():
            return
        seats, copies = seats[out], copies[out]
        self.racing[seats, copies] = False
        self.carried[seats, copies] = 0
        # One dunk can put several frogs out, so a copy may be named more than once.
        np.add.at(self.flies, copies, self._first_pads[seats, copies])
        self.lure[copies] = self._lure_of(self.flies[copies])

    def _lure_of(self, flies: Floats) -> Floats:
        # Unlike `@`, einsum starts no threads, which cost more than they save at this size.
        lure: Floats = np.einsum("cp,pks->cks", flies, self.chart.lure)
        return lure
