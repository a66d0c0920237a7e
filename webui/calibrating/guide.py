"""The guided steps: a photo, a name for each cube, the verdict.

The server keeps the photo and the address holds all the rest, so a reload loses nothing.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from itertools import zip_longest

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from calibration.lineup import ORDER, read_lineup
from calibration.profile import Profile
from lootlens.albums import Album, KeptPhoto, StalePhotoError
from lootlens.calibrating import Example, teach, try_out
from lootlens.forms.labels import read_kinds
from lootlens.forms.reader import choice
from lootlens.store.database import NotFoundError
from lootlens.store.profiles import KeptProfile
from scoring.cubes import Cube, Kind
from scoring.text import LootlensError, Text, text
from webui.calibrating.vocabulary import vocabulary
from webui.games.context import device
from webui.pictures import jpeg
from webui.services import albums, profiles, readers
from webui.uploads import uploaded

MOST_SHOWN = 150  # cubes to name; a whole box has about a hundred

blueprint = Blueprint("calibrate", __name__, url_prefix="/calibrate")
blueprint.context_processor(vocabulary)


@blueprint.get("")
def start() -> str:
    return render_template(
        "calibrating/start.html",
        kinds=_kinds(),
        base=_base(),
        has_photo=albums().latest(_album()) is not None,
    )


@blueprint.post("/photos")
def add_photo() -> ResponseReturnValue:
    data, base = uploaded("photo")[1], _base()
    readers().run(partial(albums().add, _album(), data, _profile_of(base)))
    return "", HTTPStatus.NO_CONTENT


@blueprint.get("/photos/<int:photo>")
def picture(photo: int) -> ResponseReturnValue:
    return jpeg(albums().picture(_kept(photo)))


@blueprint.get("/names")
def names() -> str:
    kept = _kept()
    cubes = kept.dungeon.table.cubes
    turns = request.args.get("turns", 0, type=int)
    lineup: dict[int, Kind] = {}
    problem: Text | None = None
    if request.args.get("start") != "any":
        try:
            ids = {(cube.x, cube.y): at for at, cube in enumerate(cubes)}
            lineup = {
                ids[each.x, each.y]: each.kind for each in read_lineup(cubes, _kinds(), turns)
            }
        except LootlensError as error:
            problem = error.reason
    return render_template(
        "calibrating/names.html",
        kept=kept,
        shown={at: cubes[at] for at in lineup or _varied(cubes)[:MOST_SHOWN]},
        lineup=lineup,
        problem=problem,
        turns=turns,
        base=_base(),
    )


@blueprint.get("/verdict")
def verdict() -> str:
    kept, base = _kept(request.args.get("photo", 0, type=int)), _base()
    examples = [_example(kept)]
    profile = teach(examples, _profile_of(base))
    calibration = readers().run(partial(try_out, examples, profile))
    return render_template(
        "calibrating/verdict.html",
        kept=kept,
        verdict=calibration.verdict,
        trial=calibration.trials[0],
        base=base,
    )


@blueprint.post("/save")
def save() -> ResponseReturnValue:
    examples = [_example(_kept(request.args.get("photo", 0, type=int)))]
    if saved := _base():
        profiles().revise(saved, partial(teach, examples))
    else:
        saved = profiles().add(request.form.get("name", ""), teach(examples))
    profiles().choose(saved)
    albums().delete(_album())
    return redirect(url_for("profiles.index", saved=saved.id), HTTPStatus.SEE_OTHER)


def _album() -> Album:
    return Album(f"calibrate-{device()}", remembers=False)


def _kept(photo: int | None = None) -> KeptPhoto:
    """This phone's calibration photo, if it is still the one that the player saw."""
    kept = albums().latest(_album())
    if kept is None:
        raise NotFoundError(text("That photo is no longer kept. Start again with a new one."))
    if photo not in (None, kept.id):
        raise StalePhotoError
    return kept


def _base() -> KeptProfile | None:
    """The profile that is being taught more, unless this is a new one."""
    profile_id = request.args.get("add_to", type=int)
    return None if profile_id is None else profiles().get(profile_id)


def _profile_of(base: KeptProfile | None) -> Profile | None:
    return profiles().load(base) if base else None


def _kinds() -> tuple[Kind, ...]:
    # A form sends nothing for its unticked boxes, so `start` shows that it was sent at all.
    return read_kinds(request.args.getlist("kind")) if "start" in request.args else ORDER


def _varied(cubes: Sequence[Cube]) -> list[int]:
    """The whole cubes, dealt kind by kind, so that the first few show every look."""
    surest = sorted(range(len(cubes)), key=lambda at: -cubes[at].confidence)
    piles = ([at for at in surest if cubes[at].kind is kind and not cubes[at].cut] for kind in Kind)
    return [at for deal in zip_longest(*piles) for at in deal if at is not None]


def _example(kept: KeptPhoto) -> Example:
    table = kept.dungeon.table
    named: list[Cube] = []
    for at, cube in enumerate(table.cubes):
        if typed := request.args.get(f"cube-{at}"):
            named.append(replace(cube, kind=choice(Kind, typed)))
    if not named or any(cube.kind not in ORDER for cube in named):
        raise LootlensError(text("Go back and name at least one cube."))
    return Example(albums().photo(kept), table, tuple(named))
