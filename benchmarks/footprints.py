"""Do the footprints that were read put the same cubes in each room as the true ones?"""

from collections import Counter
from dataclasses import replace

from benchmarks.grading import Label, paired
from scoring.cubes import Table
from scoring.dungeon_drop.advice import survey
from scoring.dungeon_drop.hero import Hero
from scoring.dungeon_drop.referee import judge


def verdicts(labels: list[Label], table: Table) -> Counter[str]:
    """Count in-or-out verdicts over the truly legal rooms, leaving out true close calls."""
    pairs = [(labels[i], table.cubes[j]) for i, j in paired(labels, table).items()]
    known = [
        (label, cube) for label, cube in pairs if label.footprint and label.kind and label.size
    ]
    read = [replace(cube, kind=label.kind or cube.kind) for label, cube in known]
    true = [
        replace(cube, footprint=label.footprint or (), size=label.size or cube.size)
        for cube, (label, _) in zip(read, known, strict=True)
    ]
    counts: Counter[str] = Counter()
    for option in survey(Table(tuple(true)), Hero()).options if known else ():
        room = option.room
        seen = judge(Table(tuple(read)), room.pillars, Hero()).option.room
        differing = {*room.cubes} ^ {*seen.cubes, *seen.blockers}
        counts["verdict asked"] += len(true) - len(room.pillars) - len(room.close_calls)
        counts["verdict wrong"] += len(differing - set(room.close_calls))
    return counts
