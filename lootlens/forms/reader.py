"""One forgiving reader for JSON and values as people really save and type them."""

import codecs
import json
import re
from collections.abc import Callable
from difflib import get_close_matches
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    model_validator,
)
from pydantic_core import from_json

from lootlens.forms.complaints import complaint, not_known, shortened
from scoring.cubes import Kind, Size
from scoring.text import LootlensError, Text, text

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 100 * MEGABYTE
# In one file. Pydantic lists every wrong value, at over a kilobyte each, so a form that allows more
# must have its lists fail fast.
MAX_VALUES = 100_000
_MAX_PARTS = 1_500_000  # Lists, objects and keys, which are slow to build: these take two seconds.
_MAX_FIELDS = 200  # In one object. Ours have about ten.
_MAX_WORD = 200  # Characters. Our longest name has about twenty.
_GLIMPSE = 10_000  # Bytes: enough to tell what is wrong with the start of a file.

FormT = TypeVar("FormT", bound=BaseModel)
ChoiceT = TypeVar("ChoiceT", bound=StrEnum)


def word(typed: object) -> object:
    """A name in our spelling: " Dark Green" is "dark_green". Other values pass through."""
    if not isinstance(typed, str):
        return typed
    return re.sub(r"[\s_-]+", "_", typed.strip()[:_MAX_WORD].lower())


def _numeral(typed: object) -> object:
    if isinstance(typed, bool):
        return None  # Pydantic would take it for 0 or 1.
    if isinstance(typed, str):
        return typed.strip().replace(",", ".").replace("−", "-")
    return typed


def choice(choices: type[ChoiceT], typed: object) -> ChoiceT:
    """The member of `choices` that was typed, or an error that offers the likely one."""
    names = [member.value for member in choices]
    name = str(word(typed))
    if name in names:
        return choices(name)
    shown = shortened(typed)
    if guesses := get_close_matches(shortened(name), names, n=1):
        raise LootlensError(
            text("“%(typed)s” is not known. Did you mean %(guess)s?", typed=shown, guess=guesses[0])
        )
    raise LootlensError(not_known(typed, ", ".join(names)))


def one_of(choices: type[StrEnum]) -> BeforeValidator:
    """A validator for a field that holds one of `choices`."""
    return BeforeValidator(lambda typed: choice(choices, typed))


def _readable_version(version: int) -> int:
    if version > 1:
        raise LootlensError(text("This file is from a newer lootlens. Update lootlens to read it."))
    return version


Number = Annotated[float, BeforeValidator(_numeral)]
Whole = Annotated[int, BeforeValidator(_numeral)]
Version = Annotated[Whole, AfterValidator(_readable_version)]
KindName = Annotated[Kind, one_of(Kind)]
SizeName = Annotated[Size, one_of(Size)]


def at_most(limit: int, refusal: Callable[[int], Text]) -> BeforeValidator:
    """A validator that refuses a long list in our own words, before any of it is read."""

    def check(items: object) -> object:
        if isinstance(items, list) and len(items) > limit:
            raise LootlensError(refusal(len(items)))
        return items

    return BeforeValidator(check)


class Form(BaseModel):
    """A JSON object whose keys may be in any case. Unknown keys and nulls are passed over."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        if len(given) > _MAX_FIELDS:
            raise LootlensError(text("This has too many fields to be one of our files."))
        return {word(key): value for key, value in given.items() if value is not None}


class StrictForm(Form):
    """A form in which a misspelt key would silently change the result, and so is refused."""

    model_config = ConfigDict(extra="forbid")


def read_file(path: str | Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """A file's bytes. No more than `limit` are ever read."""
    try:
        if Path(path).is_dir():
            raise LootlensError(text("This is a folder. Name the files in it instead."))
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise LootlensError(text("There is no such file. Check the name and the folder.")) from None
    except OSError as error:
        raise LootlensError(
            text("The file cannot be opened (%(cause)s).", cause=error.strerror)
        ) from None
    _check_size(data, limit)
    return data


def looks_like_json(data: bytes) -> bool:
    """Whether these bytes start as a JSON object or list does, in any encoding."""
    start = data[:_GLIMPSE].decode(json.detect_encoding(data[:4]), errors="ignore")
    return start.lstrip().startswith(("{", "["))


def parse_json(data: bytes | str, max_values: int = MAX_VALUES) -> object:
    """The JSON in `data`, however a text editor encoded it."""
    _check_size(data, MAX_FILE_BYTES)
    source = (_decoded(data) if isinstance(data, bytes) else data).lstrip("\ufeff")
    if not source.strip():
        raise LootlensError(text("The file is empty. Save it again, or choose another."))
    encoded = source.encode(errors="replace")
    try:
        if (limit := _limit_passed(encoded, max_values)) is None:
            return from_json(encoded, allow_inf_nan=False)
        from_json(encoded[:_GLIMPSE], allow_inf_nan=False, allow_partial=True)
    except ValueError as error:
        raise LootlensError(_syntax_complaint(encoded, str(error))) from None
    raise LootlensError(
        text(
            "This file has too many values: the limit is %(limit)d. Choose a smaller one.",
            limit=limit,
        )
    )


def validated(form: type[FormT], given: object) -> FormT:
    """`given` as a form, or an error that names the place and the cause."""
    try:
        return form.model_validate(given)
    except ValidationError as error:
        raise LootlensError(complaint(error)) from None


def read_form(form: type[FormT], data: bytes | str) -> FormT:
    return validated(form, parse_json(data))


def whole_number(typed: str, name: Text) -> int:
    """A whole number typed into the field called `name`."""
    if match := re.fullmatch(r"([+-]?\d{1,9})(\.0*)?", str(_numeral(typed))):
        return int(match[1])
    raise LootlensError(
        text("%(name)s: “%(typed)s” is not a whole number.", name=name, typed=shortened(typed))
    )


def _check_size(data: bytes | str, limit: int) -> None:
    if len(data) > limit:
        raise LootlensError(
            text(
                "The file is too large: the limit is %(limit)s MB. Choose a smaller one.",
                limit=f"{round(limit / MEGABYTE, 1):g}",
            )
        )


def _limit_passed(source: bytes, max_values: int) -> int | None:
    """The limit that this JSON is over, if any. Counting its punctuation builds nothing."""
    limits = {b",[{": max_values, b":[{": _MAX_PARTS}
    return next((n for marks, n in limits.items() if sum(map(source.count, marks)) > n), None)


def _decoded(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        # What Notepad calls ANSI; or else the file was cut in the middle of a letter.
        return codecs.decode(data, "cp1252" if encoding == "utf-8" else encoding, "replace")


def _syntax_complaint(source: bytes, cause: str) -> Text:
    if cause.startswith("recursion limit"):
        return text("The JSON is nested too deeply to be one of our files. Choose another.")
    if cause.startswith("EOF"):
        return text("The JSON is cut off before its end. Save or copy the file again.")
    place = re.search(r"line (\d+) column (\d+)", cause)
    line, column = map(int, place.groups()) if place else (1, 1)
    rest = source.split(b"\n", line)[line - 1][max(column - 1, 0) :]
    if rest.startswith((b"NaN", b"Infinity", b"-Infinity")):
        return text("Line %(line)d has NaN or Infinity. Write a finite number there.", line=line)
    if cause.startswith("trailing characters") and rest.startswith(b"{"):
        return text("A second JSON object starts on line %(line)d. Keep one to a file.", line=line)
    return text(
        "This is not valid JSON at line %(line)d, column %(column)d. Check the commas and"
        " quotes there, and write decimals with a point.",
        line=line,
        column=column,
    )
