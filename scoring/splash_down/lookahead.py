"""Play imagined games to their end by instinct, and count who wins them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from scoring.splash_down.game import LIVES, Game
from scoring.splash_down.instinct import Style, Wish, Wishes
from scoring.splash_down.moves import BACKFIRE_RISK, DIE, Choice, Dunk, Hop, RollAgain
from scoring.splash_down.playouts import Bools, Floats, Ints, Playouts
from scoring.splash_down.pond import HOME

GATHERING, FLEEING, HUNTING = range(3)
DUSK_PACE = 2.2  # spaces a round that a frog can count on when it must beat the night home
HOME_PULL = 500.0  # outweighs any pad for a fleeing frog, and keeps the others away from home
DREAD = 2 * HOME_PULL  # of a red pad on the last life: even going home empty is better
USUAL_FLIES = 20  # wishes are for a pond with this many; where there are more, each counts less
HORIZON_ROUNDS = 20  # nearly every game on a family's pond is settled by then
HORIZON_HOPS = 80  # in all, which bounds the time for many frogs on a huge pond
SURVIVAL = np.array([0, 0.6, 0.8, 0.9, 0.95, 0.97])  # by lives, for a frog cut off by the horizon

# A hop's luck is one number, which picks a die, a coin and a dunk's die from all that can fall.
DUNK_ROLLS, FLIPS, ROLLS = np.array(list(product(DIE, (0, 1), DIE))).T


def usual_horizon(game: Game) -> int:
    """How many hops a playout may last before its result is estimated."""
    return min(HORIZON_ROUNDS * len(game.frogs), HORIZON_HOPS)


class Lookahead:
    """`samples` imagined futures of `game`, played once for each of `branches` first moves.

    Every branch meets the same dice, so that luck mostly cancels when branches are compared.
    `casting` is [seat, sample], and says which of `styles` each frog plays in.
    """

    def __init__(
        self, game: Game, branches: int, styles: tuple[Style, ...], casting: Ints, seed: int
    ) -> None:
        frogs, self._samples = casting.shape
        self._seat = game.turn
        self._horizon = usual_horizon(game)
        self._games = Playouts(game, branches * self._samples)
        self._casting = np.tile(casting, branches)
        self._wishes = _wish_table(tuple(style.suited_to(game.pond) for style in styles))
        self._nerve = np.array([[s.last_life_nerve] * 2 + [s.nerve] * (LIVES - 1) for s in styles])
        self._hunts = np.array([style.hunts for style in styles])
        self._hops_made = np.zeros_like(self._casting)
        self._luck = _deal(np.random.default_rng(seed), self._horizon + 1, frogs, self._samples)

    def leanings(self, choices: Sequence[Choice]) -> list[float]:
        """How much instinct alone likes each choice of the frog to move."""
        first = np.array([0])
        games = self._games
        appeal, (wishes, _) = self._appeal(first), self._mood(first)
        here = games.at[self._seat, 0]
        by_roll = (appeal + games.chart.barred[here, 1:]).max(axis=1)
        victims = games.victims(first)

        def leaning(choice: Choice) -> float:
            match choice:
                case Hop(space):
                    return float(appeal[0, space])
                case RollAgain():
                    return float(by_roll.mean())
                case Dunk():
                    worth = _dunk_worth(wishes, games.lives[:, first])
                    return float(appeal[0, here] + (worth * victims).sum())
                case _:
                    return float(appeal[0, here])

        return [leaning(choice) for choice in choices]

    def chances(self, choices: Sequence[Choice], horizon: int = HORIZON_HOPS) -> list[float]:
        """The share of wins for the frog to move after each choice, one to a branch."""
        games = self._games
        branches = np.arange(len(games.turn)).reshape(len(choices), -1)
        hops = {n: choice.to for n, choice in enumerate(choices) if isinstance(choice, Hop)}
        if hops:
            copies = branches[list(hops)].ravel()
            spaces = np.repeat(list(hops.values()), self._samples)
            self._land(copies, spaces, self._draw(copies))
        for copies, choice in zip(branches, choices, strict=True):
            if isinstance(choice, Dunk):
                games.dunk(copies, DUNK_ROLLS[self._draw(copies)])
            if not isinstance(choice, Hop | RollAgain):
                games.end_turn(copies)
        shares = self._shares(self._play_on(min(horizon, self._horizon)))
        return [float(share) for share in shares[branches].mean(axis=1)]

    def _play_on(self, horizon: int) -> Bools:
        """Play until the result is plain or the horizon is met. Gives the copies still open."""
        games = self._games
        for _ in range(horizon):
            copies = np.flatnonzero(self._open())
            if not copies.size:
                break
            luck = self._draw(copies)
            extra = games.extra_hop[copies]
            reach = np.where(extra > 0, extra, ROLLS[luck])
            appeal = self._appeal(copies)
            appeal += games.chart.barred[games.at[games.turn[copies], copies], reach]
            self._land(copies, appeal.argmax(axis=1), luck)
        return self._open()

    def _open(self) -> Bools:
        games = self._games
        unbeatable = (games.finished & (2 * games.carried > games.all_flies)).any(axis=0)
        running = games.racing.any(axis=0) & (games.round <= games.rules.rounds)
        still_open: Bools = running & ~unbeatable & (games.lives[self._seat] > 0)
        return still_open

    def _draw(self, copies: Ints) -> Ints:
        seats = self._games.turn[copies]
        nth = self._hops_made[seats, copies]
        self._hops_made[seats, copies] = nth + 1
        luck: Ints = self._luck[nth, seats, copies % self._samples]
        return luck

    def _land(self, copies: Ints, spaces: Ints, luck: Ints) -> None:
        games = self._games
        games.land(copies, spaces, tails=FLIPS[luck] == 1)
        victims = games.victims(copies)
        able = np.flatnonzero(victims.any(axis=0))
        if able.size:
            dunkers = copies[able]
            wishes, _ = self._mood(dunkers)
            worth = _dunk_worth(wishes, games.lives[:, dunkers])
            keen = (worth * victims[:, able]).sum(axis=0) > 0
            games.dunk(dunkers[keen], DUNK_ROLLS[luck[able[keen]]])
        games.end_turn(copies)

    def _mood(self, copies: Ints) -> tuple[Floats, Bools]:
        """The wishes, as [wish, copy], of each frog to move, and whether it is making for home."""
        games = self._games
        seats = games.turn[copies]
        style, lives = self._casting[seats, copies], games.lives[seats, copies]
        carried = games.carried.take(copies, axis=1)
        left = games.all_flies - carried.sum(axis=0)
        rivals = (games.lives.take(copies, axis=1) > 0) & (games.seats != seats)
        to_beat = np.where(rivals, carried, -np.inf).max(axis=0)
        lead = games.carried[seats, copies] - to_beat
        from_home = games.chart.distance[HOME, games.at[seats, copies]]
        dusk = DUSK_PACE * (games.rules.rounds - games.round[copies] - 1) <= from_home
        prey = (games.racing.take(copies, axis=1) & (carried == to_beat)).any(axis=0)
        hunting = (lead + left < 0) & prey & self._hunts[style]
        content = (left == 0) | (lead > self._nerve[style, lives] * left)
        fleeing = dusk | (content & ~hunting)
        mood = np.where(fleeing, FLEEING, hunting * HUNTING)
        return self._wishes[:, style, mood, lives], fleeing

    def _appeal(self, copies: Ints) -> Floats:
        """[copy, space]: how much each frog to move would like to land there."""
        games, chart = self._games, self._games.chart
        wishes, fleeing = self._mood(copies)
        wish = wishes[:, :, None]
        at = games.at.take(copies, axis=1)
        rivals = games.racing.take(copies, axis=1) & (games.seats != games.turn[copies])
        # The chief rival is the richest still racing. One key sorts by that and names its space.
        spaces = len(chart.risk)
        chief = (rivals * ((games.carried.take(copies, axis=1) + 1) * spaces + at)).max(axis=0)
        rivalled = (chief > 0)[:, None]
        in_reach = chart.reachable[chief % spaces] * rivalled

        appeal: Floats = games.flies[copies] * (wish[Wish.FLY] + wish[Wish.DENIAL] * in_reach)
        appeal += np.einsum("cks,kc->cs", games.lure[copies], wishes[[Wish.SCENT, Wish.SIGHT]])
        appeal *= USUAL_FLIES / max(games.all_flies, 1)
        appeal -= chart.distance[HOME] * wish[Wish.HOMEWARD]
        appeal -= chart.distance[chief % spaces] * (wish[Wish.CHASE] * rivalled)
        appeal -= (chart.risk + in_reach * chart.exposed * wish[Wish.WARINESS]) * wish[Wish.LIFE]
        worth = _dunk_worth(wishes, games.lives.take(copies, axis=1)).clip(min=0)
        worth *= rivals & chart.exposed[at]
        places = np.arange(len(copies))
        for seat_at, seat_worth in zip(at, worth, strict=True):
            appeal[places, seat_at] += seat_worth
        on_last_life = np.flatnonzero(games.lives[games.turn[copies], copies] == 1)
        appeal[on_last_life] -= (chart.risk == 1) * np.float32(DREAD)
        appeal[:, HOME] += np.where(fleeing, HOME_PULL, -HOME_PULL)
        return appeal

    def _shares(self, still_open: Bools) -> Floats:
        """The share of the win that the first frog to move got, or can expect, in each copy."""
        games = self._games
        safe = np.where(games.finished, 1, SURVIVAL[games.lives] * still_open)
        lead = games.carried[self._seat] - games.carried
        # The flies left fall to one frog or another by chance, so a lead counts against their root.
        doubt = 1 + np.sqrt(games.all_flies - games.carried.sum(axis=0))
        behind = np.where(still_open, (1 - np.tanh(lead / doubt)) / 2, lead < 0)
        behind[self._seat] = 0
        tied = np.where(still_open, 1, ((lead == 0) & games.finished).sum(axis=0).clip(min=1))
        shares: Floats = safe[self._seat] * (1 - safe * behind).prod(axis=0) / tied
        return shares


def _deal(random: np.random.Generator, hops: int, frogs: int, samples: int) -> Ints:
    """[a frog's nth hop, seat, sample]: luck, dealt out evenly so that fewer samples will do."""
    cut = random.integers(len(ROLLS), size=(hops, frogs, 1))
    luck: Ints = random.permuted((cut + np.arange(samples)) % len(ROLLS), axis=-1)
    return luck


def _dunk_worth(wishes: Floats, lives: Ints) -> Floats:
    """[seat, copy]: what it is worth to try to dunk each frog."""
    gain = wishes[Wish.DUNK] + wishes[Wish.KILL] / np.maximum(lives, 1, dtype=np.float32)
    worth: Floats = gain - wishes[Wish.LIFE] * BACKFIRE_RISK
    return worth


@lru_cache(maxsize=8)
def _wish_table(styles: tuple[Style, ...]) -> Floats:
    """[wish, style, mood, lives], where `life` is the price of the next life to go."""

    def priced(wishes: Wishes, lives: int) -> Wishes:
        return wishes._replace(life=wishes.life / (lives - 1) if lives > 1 else wishes.last_life)

    table = [
        [[priced(wishes, lives) for lives in range(LIVES + 1)] for wishes in moods]
        for moods in ((style.gathering, style.fleeing, style.hunting) for style in styles)
    ]
    return np.ascontiguousarray(np.moveaxis(np.array(table, np.float32), -1, 0))
