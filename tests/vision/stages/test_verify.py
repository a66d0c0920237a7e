from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from scoring.cubes import SURE_ENOUGH
from tests.support.detections import spots_at
from vision.detections import Detections
from vision.networks import pretrained, second_opinion, verifier
from vision.networks.terms import fitted, stored
from vision.photo.crops import Pyramid
from vision.stages.verify import Evidence, Finding, presences, verify


@pytest.fixture
def oak(samples):
    photo, labels = samples["oak-table"]
    return Pyramid(photo.pixels), spots_at(labels)


@pytest.fixture
def all_doubtful(monkeypatch):
    monkeypatch.setitem(stored()["Keeping"], "firm", np.inf)


@pytest.fixture
def no_model(tmp_path, monkeypatch):
    monkeypatch.setenv("LOOTLENS_MODEL", str(tmp_path))
    second_opinion.network.cache_clear()
    yield
    second_opinion.network.cache_clear()


def test_cubes_are_kept_and_the_same_spots_on_bare_table_are_not(oak):
    picture, cubes = oak
    assert len(verify(picture, cubes)) == len(cubes)
    shifted = replace(cubes, centre=cubes.centre + 2 * cubes.edge)
    bare = shifted[(abs(shifted.centre[:, None] - cubes.centre) > 1.5 * cubes.edge).all(axis=1)]
    assert len(bare) > 10
    assert len(verify(picture, bare)) == 0


@pytest.mark.parametrize("ink", ["white", "#3070e0", "#d03030"])
def test_square_letters_are_not_cubes(ink):
    page, centres = Image.new("RGB", (400, 100), "#181818"), 80 + 50j + 36 * np.arange(7)
    for letter, centre in zip("ODBQ08H", centres, strict=True):
        place, font = (centre.real, centre.imag), ImageFont.load_default(40)
        ImageDraw.Draw(page).text(place, letter, ink, font, "mm", stroke_width=1)
    letters = Detections.at(centres, np.full(7, 28.0), np.zeros(7))
    assert len(verify(Pyramid(np.asarray(page)), letters)) == 0


@pytest.mark.skipif(pretrained.kept() is None, reason="run lootlens download")
def test_a_second_opinion_settles_doubtful_cubes(oak, all_doubtful):
    picture, cubes = oak
    assert (verify(picture, cubes[:8]).presence > SURE_ENOUGH).tolist() == [True] * 8


def test_a_second_opinion_cannot_drop_a_firm_cube(oak, monkeypatch):
    monkeypatch.setattr(second_opinion, "log_odds", lambda crops: np.full(len(crops), -30.0))
    monkeypatch.setattr(verifier, "log_odds", lambda crops: np.full(len(crops), 3.0))
    picture, cubes = oak
    firm = replace(cubes, score=np.ones(len(cubes)))
    assert len(verify(picture, firm)) == len(cubes)


def test_a_spot_where_a_cube_is_known_to_lie_is_spared_a_second_opinion(
    oak, all_doubtful, monkeypatch
):
    asked = []
    monkeypatch.setattr(second_opinion, "log_odds", lambda crops: asked.extend(crops))
    picture, cubes = oak
    kept = verify(picture, cubes[:8], known=cubes.centre[:7] + 2)
    assert len(asked) == 1
    assert (kept.presence > SURE_ENOUGH).tolist() == [True] * 7 + [False]


def test_a_known_cube_stays_sure_while_it_is_likelier_than_not():
    spots = Detections.at(100j * np.arange(2), np.full(2, 20.0), np.zeros(2))
    evidence = Evidence(spots, spots.crops, np.array([0.5, -2]), np.zeros(2, bool))
    alone, known = (presences(evidence, lambda _: None, np.full(2, at)) for at in (False, True))
    assert alone[1] < 0.5 < alone[0] < SURE_ENOUGH < known[0]
    assert known[1] == alone[1]


def test_second_opinions_stop_once_they_find_no_more_cubes():
    places = 100j * np.arange(60)
    spots, asked = Detections.at(places, np.full(60, 20.0), np.zeros(60)), []
    evidence = Evidence(spots, spots.crops, np.full(60, -1.0), np.zeros(60, bool))
    assert -3.5 < evidence.log_odds(fitted(Finding), places.real * np.nan)[0] < -2

    def never(chosen):
        asked.extend(chosen)
        return np.full(len(chosen), -5.0)

    presences(evidence, never, known=np.zeros(60, bool))
    assert len(asked) == second_opinion.BATCH


def test_without_the_model_they_stay_doubtful_and_it_says_so_once(
    oak, all_doubtful, no_model, caplog
):
    picture, cubes = oak
    for _ in range(2):
        assert (verify(picture, cubes[:8]).presence < SURE_ENOUGH).tolist() == [True] * 8
    assert caplog.text.count("lootlens download") == 1


def gain_in_company(*others):
    """Of a spot 20 px wide. Each of the others is an edge and its log odds."""
    edges, verified = np.array([(20, 0), *others], float).T
    spots, none = Detections.at(0j * edges, edges, 0 * edges), np.zeros(len(edges), bool)
    return Evidence(spots, spots.crops, verified, none).log_odds(fitted(Finding), edges * np.nan)[0]


def test_sure_cubes_vouch_for_a_spot_of_their_size_and_tell_against_any_other():
    alike, larger = (gain_in_company(*[(edge, 9)] * 12) for edge in (21, 50))
    assert alike > gain_in_company() > larger


def test_a_spot_among_many_lookalikes_is_likely_one_of_them():
    assert gain_in_company(*[(20, -9)] * 40) < gain_in_company() - 2
