import hashlib

import huggingface_hub
import pytest
from click.testing import CliRunner

from lootlens_cli import main
from vision.networks import pretrained

MODEL = b"the published weights"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("LOOTLENS_MODEL", str(tmp_path))
    monkeypatch.setattr(pretrained, "SHA256", hashlib.sha256(MODEL).hexdigest())
    return tmp_path / "model.safetensors"


@pytest.fixture
def download(monkeypatch):
    """Run the command against a hub that gives these bytes, or raises this error."""

    def run(answer):
        def fetch(repository, name, local_dir, **_):
            if isinstance(answer, Exception):
                raise answer
            (local_dir / name).write_bytes(answer)

        monkeypatch.setattr(huggingface_hub, "hf_hub_download", fetch)
        return CliRunner().invoke(main, ["download"])

    return run


def test_the_model_is_fetched_once(file, download):
    assert download(MODEL).exit_code == 0
    assert file.read_bytes() == MODEL
    assert download(OSError("offline")).exit_code == 0


def test_a_file_that_was_cut_off_is_fetched_again(file, download):
    file.write_bytes(MODEL[:5])
    assert download(MODEL).exit_code == 0
    assert pretrained.kept() == MODEL


def test_with_no_internet_it_names_the_cause(file, download):
    result = download(OSError("no route to host"))
    assert result.exit_code == 1
    assert "no route to host" in result.output


def test_other_weights_are_never_used(file, download):
    result = download(b"newer weights")
    assert (result.exit_code, pretrained.kept()) == (1, None)
    assert "not the one" in result.output
