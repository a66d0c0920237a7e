"""Words for players, kept untranslated until the reader's language is known."""

from collections.abc import Iterable
from dataclasses import dataclass
from gettext import NullTranslations

ENGLISH = NullTranslations()


@dataclass(frozen=True, slots=True)
class Text:
    """A message with `%(name)s` gaps. `str()` gives it in English."""

    singular: str
    values: tuple[tuple[str, object], ...] = ()
    plural: str | None = None
    count: int = 1

    def render(self, language: NullTranslations) -> str:
        """The message in `language`, with any Text among its values translated too."""
        if self.plural is None:
            pattern = language.gettext(self.singular)
        else:
            pattern = language.ngettext(self.singular, self.plural, self.count)
        return pattern % {
            name: value.render(language) if isinstance(value, Text) else value
            for name, value in self.values
        }

    def __str__(self) -> str:
        return self.render(ENGLISH)


def text(message: str, /, **values: object) -> Text:
    """Mark a message for translation. A literal percent sign is written `%%`."""
    return Text(message, tuple(values.items()))


def ntext(singular: str, plural: str, count: int, /, **values: object) -> Text:
    """Mark a message that depends on a count, which fills the gap `%(num)d`."""
    return Text(singular, (("num", count), *values.items()), plural, count)


def joined(parts: Iterable[Text | str], separator: str = ", ") -> Text:
    """Several messages in a row."""
    values = tuple((f"part{index}", part) for index, part in enumerate(parts))
    # An empty pattern would translate to the catalogue's header.
    gaps = [f"%({name})s" for name, _ in values] or ["%(none)s"]
    return Text(separator.join(gaps), values or (("none", ""),))


class LootlensError(ValueError):
    """Input or a move that we refuse, with the cause and what to do in the player's words."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason)
        self.reason = reason
