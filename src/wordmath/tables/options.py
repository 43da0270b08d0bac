"""The options of a multiple-choice problem, and which of them a key means."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from string import ascii_uppercase
from typing import Any, NamedTuple

from wordmath.tables.cells import reading
from wordmath.tables.columns import OptionKeys, plain

_TEXT_KEYS = "text content value option answer body 内容 选项".split()
_LABEL_KEYS = "label key letter id name".split()
_RIGHT_KEYS = "correct iscorrect isright isanswer right 正确".split()
_LETTER = re.compile(r"(?<![A-Za-z])[(（]?([A-Ha-h]) ?[.．、:：)）]\s*")


class Option(NamedTuple):
    text: str
    label: str = ""
    """The file's own name for it, if it has one."""
    is_right: bool = False


def options_in(value: Any) -> list[Option]:
    """From a list, an object, or text that holds them all."""
    if isinstance(value, str):
        return _in_text(value)
    if isinstance(value, list):
        return [_option(item) for item in value[:26]]
    if not isinstance(value, dict):
        return []
    if isinstance(value.get("text"), list):  # {"text": [...], "label": [...]}
        return options_in(value["text"])
    options = [_option(item)._replace(label=label) for label, item in value.items()]
    are_ordinals = all(len(option.label) == 1 for option in options)
    return (sorted(options, key=lambda o: o.label.upper()) if are_ordinals else options)[:26]


def _option(item: Any) -> Option:
    if not isinstance(item, dict):
        return Option(reading(item))
    members = {plain(name): value for name, value in item.items()}
    text = next((members[name] for name in _TEXT_KEYS if name in members), None)
    if text is None and len(item) == 1:  # {"A": "13"}
        [(label, text)] = item.items()
        return Option(reading(text), label)
    label = next((reading(members[name]) for name in _LABEL_KEYS if name in members), "")
    is_right = any(members.get(name) in (True, "true") for name in _RIGHT_KEYS)
    return Option(reading(text), label, is_right)


def _in_text(cell: str) -> list[Option]:
    text = reading(cell).strip()
    if text.startswith(("[", "{")):
        with suppress(ValueError, RecursionError):  # JSON, or a list as Python prints it
            return options_in(json.loads(text if '"' in text else text.replace("'", '"')))
    _, *pieces = _LETTER.split(text)
    letters = "".join(pieces[::2]).upper()
    if len(letters) > 1 and ascii_uppercase.startswith(letters):
        return [Option(piece.strip().rstrip(",，;；|").strip()) for piece in pieces[1::2]]
    for separator in (r"\n", r"\|+", "[;；]", "[、，]|, "):
        if len(pieces := re.split(separator, text)) > 1:
            return [Option(piece) for piece in pieces[:26]]
    return []


def letters_of(options: list[Option]) -> list[str]:
    labels = [option.label.upper() for option in options]
    are_letters = all(re.fullmatch("[A-Z]", label) for label in labels)
    return labels if are_letters else list(ascii_uppercase[: len(options)])


def as_lines(options: list[Option]) -> str:
    """The options as they follow the problem's text: `\\nA. 13\\nB. 36`."""
    lines = []
    for letter, option in zip(letters_of(options), options, strict=True):
        text = " ".join(option.text.split())
        if (own := _LETTER.match(text)) and own[1].upper() == letter:
            text = text[own.end() :]
        if text:
            lines.append(f"\n{letter}. {text}")
    return "".join(lines)


def as_letter(key: str, options: list[Option], meaning: OptionKeys) -> str:
    """The letter of the option that `key` names. A key that is a value stays as it is."""
    letters = letters_of(options)
    if not key:
        return "".join(c for c, option in zip(letters, options, strict=True) if option.is_right)
    if key.upper() in letters:
        return key.upper()
    if (index := _index(key)) is not None and meaning != "values":
        index -= meaning == "from-1"
        if 0 <= index < len(options):
            return letters[index]
    by_label = dict(zip((option.label for option in options), letters, strict=True))
    is_value = meaning == "values" and (index is not None or key in _values(options))
    return key if is_value else by_label.get(key, key)


def names_one(key: str, options: list[Option]) -> bool:
    """As a letter, an index or a value."""
    index = _index(key)
    is_index = index is not None and index <= len(options)
    return is_index or key.strip().upper() in letters_of(options) or key in _values(options)


def as_filed(letter: str, options: list[Option], meaning: OptionKeys) -> str:
    """A letter as a file with such keys would give it."""
    letters = letters_of(options)
    if meaning == "values" or letter.upper() not in letters:
        return letter
    return str(letters.index(letter.upper()) + (meaning == "from-1"))


def meanings_of_keys(problems: Iterable[tuple[str, list[Option]]]) -> list[OptionKeys]:
    """What the numbers among a whole file's keys can mean. One meaning settles it."""
    numbers = indexes = values = 0
    starts: dict[OptionKeys, bool] = {"from-0": False, "from-1": False}
    first_labels = set()
    for key, options in problems:
        if not options or not re.match(r"\W?\d", key):
            continue
        numbers += 1
        values += key in _values(options)
        if (index := _index(key)) is not None and index <= len(options):
            indexes += 1
            starts["from-0"] |= index == 0
            starts["from-1"] |= index == len(options)
            first_labels.add(options[0].label)
    if indexes * 2 <= numbers or values > indexes:
        return ["values"]
    found = [start for start, is_seen in starts.items() if is_seen]
    by_label: Mapping[str, OptionKeys] = {"0": "from-0", "1": "from-1"}
    if not found and len(first_labels) == 1 and (start := by_label.get(first_labels.pop())):
        found = [start]
    found = found or list(starts)
    return [*found, "values"] if values == numbers else found


def _index(key: str) -> int | None:
    return int(key.partition(".")[0]) if re.fullmatch(r"\d\d?(\.0)?", key) else None


def _values(options: list[Option]) -> set[str]:
    """Each option, and the number in it without its letter or its unit."""
    texts = {option.text.strip() for option in options}
    return texts | {found[0] for text in texts if (found := re.search(r"-?\d[\d./]*", text))}
