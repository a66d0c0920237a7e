"""Made-up forked ponds, so that the advisor is tuned and measured on ponds that we do not ship."""

from itertools import pairwise
from random import Random

from scoring.splash_down.pond import HOME_ID, Colour, Pad, Pond


def forked_pond(seed: int, size: int = 24, danger: float | None = None) -> Pond:
    """A trunk with branches that rejoin it or end. Dark green pads hold more flies further out.

    `danger` is the share of pads that are red or yellow. The seed picks it if it is left out.
    """
    random = Random(seed)
    trunk = random.randint(size // 2, size * 2 // 3)
    paths = list(pairwise(range(trunk + 1)))
    depth = list(range(trunk + 1))
    while (room := size + 1 - len(depth)) > 0:
        length = min(room, random.randint(3, 6))
        fork = random.randint(1, trunk - 3)
        branch = [fork, *range(len(depth), len(depth) + length)]
        depth += range(fork + 1, fork + 1 + length)
        if random.random() < 0.6:
            branch.append(min(trunk, fork + length + random.randint(-1, 1)))
        paths += pairwise(branch)

    danger = danger or random.uniform(0.35, 0.65)
    hazards, shelters = round(size * danger), size // 4
    colours = [Colour.RED if n % 5 < 2 else Colour.YELLOW for n in range(hazards)]
    colours += [Colour.DARK_GREEN] * shelters + [Colour.GREEN] * (size - hazards - shelters)
    random.shuffle(colours)
    ids = [HOME_ID, *map(str, range(1, size + 1))]

    def flies(space: int, colour: Colour) -> int:
        if colour is Colour.DARK_GREEN:
            return random.randint(1, 2) + round(3 * depth[space] / trunk)
        return random.randint(1, 3) if random.random() < 0.08 else 0

    pads = [Pad(ids[n], colour, flies(n, colour)) for n, colour in enumerate(colours, start=1)]
    return Pond.of(f"Forked {seed}", pads, [(ids[a], ids[b]) for a, b in paths])
