import pytest

from lootlens.games.log import Games
from lootlens.store.database import Database


@pytest.fixture
def database():
    with Database.at_home() as database:
        yield database


@pytest.fixture
def games(database):
    return Games(database)
