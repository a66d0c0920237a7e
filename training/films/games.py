"""A rendered game, ready to watch."""

import hashlib
from pathlib import Path

import numpy as np

from training.films.footage import Footage
from training.films.stills import stills
from training.films.story import Story

CACHE = Path("build", "films")


def rendered_game(seed: int, rate: float = 5) -> tuple[Story, Footage]:
    story = Story(seed, rate)
    # Pictures of another story, from before a change to the scenes or the advice, must not be used.
    places = np.array([piece.solid.centre for state in story.states for piece in state])
    folder = CACHE / f"{seed}-{hashlib.sha256(places.tobytes()).hexdigest()[:8]}"
    return story, Footage(stills(story, seed, folder), story.take)
