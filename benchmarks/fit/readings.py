"""The photos that terms are fitted on, and a store of what the networks made of them."""

import hashlib
import pickle
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from benchmarks.accuracy import SAMPLES
from benchmarks.changes import CHANGES, MILD, Change, Labelled
from benchmarks.fit.search import Losses
from benchmarks.grading import Label, paired
from benchmarks.lessons import ORANGE_LAMP
from benchmarks.split import GAME, OTHERS, Part, photos_in, source_of
from vision.detections import Detections
from vision.networks.runtime import shipped_graph
from vision.networks.terms import Terms, stored
from vision.photo.crops import Pyramid
from vision.pipeline import as_table, find_cubes, name_cubes

KEPT = Path("build/fit")
_FINDING = ("Searching", "Finding", "Keeping", "Parting")
_OTHER_DAYS: list[Change] = [
    *(CHANGES[name] for name in ("warmer", "cooler", "bright", "shrunk", "turned", "tilted")),
    *(MILD[name] for name in ("two lights", "washed out", "night mode")),
    ORANGE_LAMP,
]
CHANGED_WORTH = 2  # photos: all the changes of one show the same cubes again
RENDER_WORTH = 0.25  # photos: only they show other tables, but their cubes are not the real ones

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Found:
    """The cubes that were found in a photo, and the label of each that has one."""

    cubes: Detections
    labels: dict[int, Label]
    worth: float


def game_photos(photos: Path, changes: Iterable[Change]) -> Iterator[tuple[str, Labelled]]:
    """Each with its source: as taken and then as changed."""
    changes = list(changes)
    for name, labelled in photos_in(photos / GAME, Part.CHOOSING).items():
        for each in (labelled, *(change(labelled) for change in changes if labelled[1])):
            yield source_of(name), each


def renders() -> Iterator[tuple[str, Labelled]]:
    return ((f"render of {name}", each) for name, each in photos_in(SAMPLES).items())


def all_photos(photos: Path) -> Iterator[tuple[str, Labelled]]:
    """Only renders show the game's own cubes on anything but one black mat."""
    yield from game_photos(photos, [CHANGES["dim"]])
    for folder in OTHERS:
        for name, labelled in photos_in(photos / folder, Part.CHOOSING).items():
            yield source_of(name), labelled
    yield from renders()


def game_cubes(photos: Path) -> list[tuple[str, Found]]:
    """Those of the game's photos, as taken and as changed, and those of the renders."""

    def read() -> list[tuple[str, Found]]:
        found: list[tuple[str, Found]] = []
        for source, labelled in game_photos(photos, _OTHER_DAYS):
            changed = any(source == earlier for earlier, _ in found)
            if labelled[1]:
                worth = CHANGED_WORTH / len(_OTHER_DAYS) if changed else 1
                found.append((source, _found(labelled, worth)))
        return found + [(source, _found(each, RENDER_WORTH)) for source, each in renders()]

    return kept("cubes", read)


def by_source(
    examples: Iterable[tuple[str, T]], loss: Callable[[T, Terms], float]
) -> Losses[Terms]:
    def total(own: list[T], terms: Terms) -> float:
        return sum(loss(each, terms) for each in own)

    grouped = defaultdict(list)
    for source, example in examples:
        grouped[source].append(example)
    return {source: partial(total, own) for source, own in grouped.items()}


def kept(name: str, read: Callable[[], T], stages: Iterable[str] = _FINDING) -> T:
    """What `read` gives, which is read again only with other networks or terms for the `stages`."""
    networks = map(shipped_graph, ("detector", "verifier", "second_opinion", "classifier"))
    terms = repr([stored()[stage] for stage in stages]).encode()
    file = KEPT / f"{name}-{hashlib.sha256(b''.join(networks) + terms).hexdigest()[:12]}.pickle"
    if not file.exists():
        KEPT.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(read()))
    result: T = pickle.loads(file.read_bytes())
    return result


def _found(labelled: Labelled, worth: float) -> Found:
    photo, labels = labelled
    cubes = find_cubes(Pyramid(photo.pixels))
    pairs = paired(labels, as_table(photo, name_cubes(cubes))).items()
    return Found(cubes, {at: labels[label] for label, at in pairs if not labels[label].cut}, worth)
