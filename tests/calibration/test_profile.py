from collections import Counter

import numpy as np

from calibration.profile import MOST_TAUGHT, SAMPLE_SIDE, Profile, Sample
from scoring.cubes import Kind
from tests.support.profiles import sample


def test_past_the_limit_every_photo_keeps_its_share():
    base = Profile((sample("key"), sample("gold", in_play=True)))
    profile = base
    for _ in range(4):
        profile = profile.with_photo([sample("gold")] * MOST_TAUGHT)
    shares = Counter(each.photo for each in profile.samples if each not in base.samples)
    assert shares == dict.fromkeys([1, 2, 3, 4], MOST_TAUGHT / 4)
    assert set(base.samples) <= set(profile.samples)


def test_removing_a_photo_keeps_what_was_learnt_in_play():
    first = Profile((sample("key"), sample("gold", in_play=True)))
    left = first.with_photo([sample("troll")]).without_photo(0)
    assert [each.kind for each in left.samples] == ["gold", "troll"]


def test_a_sample_learnt_in_play_is_lit_as_the_photo_of_its_table():
    def on(grey, **more):
        return Sample(Kind.KEY, np.full((SAMPLE_SIDE, SAMPLE_SIDE, 3), grey, np.uint8), **more)

    samples = on(20), on(200, photo=3), on(170, in_play=True), on(60, in_play=True)
    assert Profile(samples).lit_as.tolist() == [0, 3, 3, 0]
