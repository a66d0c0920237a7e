"""The cards that the benchmarks' players enter."""


def race(seat: int) -> dict[str, object]:
    return {f"seat-{seat}-initiative": 10 + seat, f"seat-{seat}-health": 9}


def quest(seat: int) -> dict[str, object]:
    gems = {"red_gem": 1 + seat, "blue_gem": 2, "clear_gem": 1}
    return {f"seat-{seat}-pays-{gem}": points for gem, points in gems.items()}
