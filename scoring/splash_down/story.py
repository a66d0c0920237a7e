"""What a move did, in plain words."""

from collections.abc import Iterator, Sequence

from scoring.splash_down.game import Game, Phase
from scoring.splash_down.moves import (
    DUNK_BACKFIRES,
    DUNK_SUCCEEDS,
    Dunk,
    Flip,
    Hop,
    Move,
    Roll,
    RollAgain,
    Stay,
)
from scoring.splash_down.pond import HOME
from scoring.text import Text, joined, ntext, text


def tell(before: Game, move: Move, names: Sequence[str]) -> Text:
    after = before.after(move)
    lines = [_deed(before, move, names[before.turn]), *_results(before, move, after, names)]
    if after.over and any(frog.racing for frog in after.frogs):
        lines.append(text("Night has fallen."))
    return joined(lines, " ")


def _deed(game: Game, move: Move, name: str) -> Text:
    match move:
        case Roll(number):
            return _roll(game, number, name)
        case RollAgain():
            return text("%(name)s chose to roll again.", name=name)
        case Hop(space) if space == HOME:
            return ntext(
                "%(name)s is home with %(num)d fly.",
                "%(name)s is home with %(num)d flies.",
                len(game.frog.flies),
                name=name,
            )
        case Hop(space):
            return text(
                "%(name)s hopped to pad %(pad)s (%(colour)s).",
                name=name,
                pad=game.pond.labels[space],
                colour=game.pond.spaces[space].colour.word,
            )
        case Flip(tails):
            return text("Tails!") if tails else text("Heads: %(name)s is safe.", name=name)
        case Dunk():
            return text("%(name)s tried a dunk.", name=name)
        case Stay():
            return text("%(name)s stayed put.", name=name)


def _roll(game: Game, number: int, name: str) -> Text:
    if game.phase is not Phase.DUNK_ROLL:
        return text("%(name)s rolled a %(number)d.", name=name, number=number)
    if number in DUNK_SUCCEEDS:
        return text("A %(number)d: splash!", number=number)
    if number == DUNK_BACKFIRES:
        return text("A %(number)d: the dunk backfired!", number=number)
    return text("A %(number)d: nobody fell in.", number=number)


def _results(before: Game, move: Move, after: Game, names: Sequence[str]) -> Iterator[Text]:
    gained = len(after.frogs[before.turn].flies) - len(before.frog.flies)
    for name, was, now in zip(names, before.frogs, after.frogs, strict=True):
        if now.out and not was.out:
            yield text("%(name)s lost their last life and is out.", name=name)
        elif now.lives < was.lives:
            yield text("%(name)s lost a life.", name=name)
    name = names[before.turn]
    if gained > 0 and isinstance(move, Roll):
        yield ntext(
            "%(name)s stole %(num)d fly.", "%(name)s stole %(num)d flies.", gained, name=name
        )
    elif gained > 0:
        yield ntext(
            "%(name)s caught %(num)d fly.", "%(name)s caught %(num)d flies.", gained, name=name
        )
    if (freed := sum(after.flies) - sum(before.flies)) > 0:
        yield ntext(
            "%(num)d fly went back to its pad.", "%(num)d flies went back to their pads.", freed
        )
