import pytest

from benchmarks.accuracy import SAMPLES, photos_in


@pytest.fixture(scope="session")
def samples():
    return photos_in(SAMPLES)
