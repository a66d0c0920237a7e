"""Rules of thumb for playing a frog, which the advisor's playouts follow."""

from dataclasses import dataclass, replace
from enum import IntEnum
from statistics import fmean
from typing import NamedTuple, Self

from scoring.splash_down.pond import HOME, Pond

# Peril is the lives that it would cost to land on every pad on the way to a typical fly. On a
# mild pond the race is all. Past this peril lives decide games, and their price rises steeply.
MILD_PERIL = 2.0
CAUTION_POWER = 2.0
MAX_CAUTION = 25.0


class Wishes(NamedTuple):
    """How much a frog cares about each side of a hop, in points of appeal."""

    fly: float = 0  # for each fly on the pad
    denial: float = 0  # for each of those, times the chance that its chief rival could get there
    scent: float = 0  # for flies anywhere, fading slowly with distance
    sight: float = 0  # for flies nearby
    homeward: float = 0  # for each space nearer to home
    life: float = 0  # the price of a life with one to spare; with more, it is shared among them
    last_life: float = 0
    wariness: float = 0  # the share of a life's price, times the chance of being landed on
    chase: float = 0  # for each space nearer to its chief rival
    dunk: float = 0
    kill: float = 0  # for a dunk, divided by the victim's lives


class Wish(IntEnum):
    """The place of each of the `Wishes` when they are rows of an array."""

    FLY, DENIAL, SCENT, SIGHT, HOMEWARD, LIFE, LAST_LIFE, WARINESS, CHASE, DUNK, KILL = range(11)


@dataclass(frozen=True, slots=True)
class Style:
    """A way to play: wishes for each of three moods, and when each mood takes over.

    A frog flees for home once its lead is more than `nerve` times the flies left. It hunts when
    those flies are too few to catch up with. Otherwise it gathers.
    """

    gathering: Wishes
    fleeing: Wishes
    hunting: Wishes
    nerve: float
    last_life_nerve: float
    hunts: bool = True

    def suited_to(self, pond: Pond) -> Self:
        """This style with lives, its own and its rivals', priced for the pond's peril."""
        caution = min(max(peril(pond) / MILD_PERIL, 1) ** CAUTION_POWER, MAX_CAUTION)
        mild = self.gathering
        gathering = mild._replace(
            life=mild.life * caution,
            last_life=mild.last_life * caution,
            dunk=mild.dunk * caution,
            kill=mild.kill * caution,
        )
        return replace(self, gathering=gathering)


def peril(pond: Pond) -> float:
    depth = sum(
        pad.flies * steps for pad, steps in zip(pond.spaces, pond.distances[HOME], strict=True)
    )
    return depth / max(pond.flies, 1) * fmean(pad.colour.risk for pad in pond.pads)


# Found with `python -m benchmarks.splash_tuning`.
CAREFUL = Style(
    gathering=Wishes(0.05, 0.2, 4.67, 0.31, 0.05, 0.99, 3.18, 0.21, 0.13, 0.25, 0.41),
    fleeing=Wishes(0.32, 0.11, 0.13, 0.16, 0.31, 5.4, 36.53, 0.37, 0.01, 1.42, 0.2),
    hunting=Wishes(0.09, 0.01, 0.15, 0.05, 0.19, 3.95, 10.14, 0.32, 0.27, 2.44, 4.5),
    nerve=1.69,
    last_life_nerve=0.36,
)

# Grabs flies, dunks whenever it can spare a life, and runs for home when it cannot.
_GRAB = Wishes(fly=5, scent=0.001, sight=1, last_life=400, dunk=1e-5)
_RUN = Wishes(homeward=1, last_life=400, dunk=1e-5)
RASH = Style(_GRAB, _RUN, _RUN, nerve=1000, last_life_nerve=-1000, hunts=False)
