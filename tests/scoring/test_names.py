import pytest

from scoring.rules import check_names, typed_names
from scoring.text import LootlensError


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["Ann", "\u200b"], "needs a name"),
        (["Ann", "\u3164\u2800 \u00ad\ufe0f"], "needs a name"),
        (["Zo\u00eb", "Zoe\u0308"], "different names"),
        (["Ann", "A\u200bnn"], "different names"),
    ],
)
def test_names_that_cannot_be_told_apart_are_refused_only_when_typed(names, cause):
    check_names(names)
    with pytest.raises(LootlensError, match=cause):
        typed_names(names)


def test_typed_names_are_tidied_and_may_be_in_any_script():
    family = "\U0001f469\u200d\U0001f467"
    typed = [" Zoe\u0308  B ", "Zoe B", "花子", family]
    assert typed_names(typed) == ("Zo\u00eb B", "Zoe B", "花子", family)
