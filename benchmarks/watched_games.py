"""Hauls recorded from rendered films: `python -m benchmarks.watched_games`.

It needs the training tools. Frames go to a kept game as a browser would send them. Just before each
next drop the turn is graded, and any question or mistake is put right as the players would.

It fails if a target is missed. A haul on which a shield or potion may be spent has to be asked
about, so the share that needs no tap is of the other hauls.
"""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from lootlens.games.dungeon import DungeonGame, DungeonMoves
from lootlens.games.game import Sent
from lootlens.games.log import Games
from lootlens.learning import Tutor
from lootlens.store.database import Database
from lootlens.store.profiles import Profiles
from lootlens.watching.feeds import Feed
from lootlens.watching.games import Question, WatchedGame
from scoring.dungeon_drop.game.events import Looted
from scoring.dungeon_drop.game.rules import DUNGEON_DROP
from scoring.dungeon_drop.game.spending import Taking
from scoring.dungeon_drop.kinds import GEMS, Piece, listed
from scoring.dungeon_drop.watching.hauls import SPENDING
from training.films.footage import Footage, Shot
from training.films.games import rendered_game
from training.films.story import OPENING, SETUP
from vision.photo import Photo
from vision.video.stillness import SIDE
from vision.video.watcher import Frame

HOST = "host"
LEAST_RIGHT, MOST_WRONG = 0.95, 0.01


class Outcome(StrEnum):
    RIGHT = "recorded right with no tap"
    CHOICE = "seen right, and asked about a shield or potion"
    ASKED = "asked about"
    GEM_SIZE = "recorded with a gem of the wrong size"
    WRONG = "recorded wrongly"
    MISSED = "neither recorded nor asked about"


def camera_frame(footage: Footage, time: float, shot: Shot, full: bool) -> Frame:
    photo = Photo(footage.frame(shot), footage.width, footage.height) if full else None
    return Frame(time, footage.frame(shot, SIDE), photo)


def watch_game(seed: int, database: Database) -> Iterator[tuple[Outcome, str]]:
    """How each turn went, and what was seen if that was not right."""
    story, footage = rendered_game(seed)
    games = Games(database)
    game = games.create(DUNGEON_DROP, SETUP, host=HOST, events=OPENING)
    tutor = Tutor(database, Profiles(database))
    feed = Feed(WatchedGame(database, tutor, game))
    turns = iter(enumerate(story.turns))
    number, turn = next(turns)
    for time, shot in footage:
        feed.take("camera", camera_frame(footage, time, shot, feed.status.wants_full_frame))
        if time + 1.5 / story.take.rate > turn.ends:
            game = games.load(game.id, DUNGEON_DROP)
            outcome, seen = _graded(game, number, feed.subject.question_in(game), turn.loot)
            yield outcome, f"{seen} (truly {listed(turn.loot.haul)})"
            if outcome is not Outcome.RIGHT:
                _put_right(database, game, number, turn.loot)
            number, turn = next(turns, (number, turn))


def _graded(
    game: DungeonGame, turn: int, question: Question | None, truth: Looted
) -> tuple[Outcome, str]:
    if question:
        haul = question.haul
        seen_right = haul.doubt == SPENDING and _alike(haul.pieces, truth.haul)
        return (
            Outcome.CHOICE if seen_right else Outcome.ASKED,
            f"{listed(haul.pieces)}: {haul.doubt}",
        )
    if len(game.state.turns) <= turn:
        return Outcome.MISSED, ""
    recorded = game.state.turns[turn].loot.haul
    if len(game.state.turns) > turn + 1 or str(listed(recorded)) != str(listed(truth.haul)):
        return Outcome.WRONG, str(listed(recorded))
    return Outcome.RIGHT if _alike(recorded, truth.haul) else Outcome.GEM_SIZE, ""


def _alike(these: tuple[Piece, ...], those: tuple[Piece, ...]) -> bool:
    """Only a gem's size can ever score."""
    one, other = (
        Counter((kind, size if kind in GEMS else None) for kind, size in haul)
        for haul in (these, those)
    )
    return one == other


def _put_right(database: Database, game: DungeonGame, turn: int, truth: Looted) -> None:
    while len(game.state.turns) > turn:
        game = Games(database).undo(game, Sent(HOST, game.revision))
    taking = Taking(truth.haul, truth.spend.shields, truth.spend.potions)
    DungeonMoves(database, game, Sent(HOST, game.revision)).take(truth.seat, taking)


@click.command()
@click.option("--games", default=20, type=click.IntRange(1), show_default=True)
@click.option("--first", default=0, type=click.IntRange(0), help="The first game's seed.")
def main(games: int, first: int) -> None:
    outcomes: Counter[Outcome] = Counter()
    with TemporaryDirectory() as folder:
        database = Database.at_home(Path(folder))
        for seed in range(first, first + games):
            for turn, (outcome, seen) in enumerate(watch_game(seed, database), 1):
                outcomes[outcome] += 1
                if outcome is not Outcome.RIGHT:
                    click.echo(f"Game {seed}, turn {turn}: {outcome}. {seen}")
            click.echo(f"Game {seed}: {outcomes[Outcome.RIGHT]} of {outcomes.total()} so far")
        database.close()
    click.echo(f"Rendered, {games} games, {outcomes.total()} hauls:")
    for outcome in Outcome:
        click.echo(
            f"  {outcomes[outcome]:3} ({outcomes[outcome] / outcomes.total():.1%}) {outcome}"
        )
    right = outcomes[Outcome.RIGHT] / (outcomes.total() - outcomes[Outcome.CHOICE])
    wrong = sum(outcomes[each] for each in (Outcome.GEM_SIZE, Outcome.WRONG)) / outcomes.total()
    click.echo(f"Of the hauls that need no choice, {right:.1%} were recorded right with no tap.")
    if right < LEAST_RIGHT or wrong > MOST_WRONG or outcomes[Outcome.MISSED]:
        raise click.ClickException("A target was missed.")


if __name__ == "__main__":
    main()
