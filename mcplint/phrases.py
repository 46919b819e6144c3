"""Small pieces of English, and "did you mean"."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from mcplint.model import KeyPath

_LONGEST_NAME = 100


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def series(items: Iterable[str], conjunction: str = "and") -> str:
    *rest, last = items
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def quoted(names: Collection[str], conjunction: str = "and", most: int = 6) -> str:
    shown = [f"`{name}`" for name, _ in zip(names, range(most), strict=False)]
    return series([*shown, f"{len(names) - most} more"] if len(names) > most else shown, conjunction)


def clause(subjects: Collection[str], predicate: str) -> str:
    """Join subjects to a predicate that is written for one of them: "drops it" becomes "A and B drop it"."""
    if len(subjects) > 1:
        verb, _, rest = predicate.partition(" ")
        irregular = {"does": "do", "passes": "pass", "has": "have", "tries": "try"}
        predicate = f"{irregular.get(verb, verb.removesuffix('s'))} {rest}"
    return f"{series(subjects)} {predicate}"


def dotted(keys: KeyPath) -> str:
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys).removeprefix(".")


def squashed(name: str) -> str:
    """A name without its case and separators."""
    return re.sub(r"[\W_]+", "", name).lower()


def one_edit_apart(left: str, right: str) -> bool:
    """Whether one insertion, deletion, replacement or swap turns one string into the other."""
    if abs(len(left) - len(right)) > 1 or left == right:
        return False
    same = next((index for index, (a, b) in enumerate(zip(left, right, strict=False)) if a != b), None)
    if same is None:
        return True
    left, right = left[same:], right[same:]
    swapped = left[:2] == right[1::-1] and left[2:] == right[2:]
    return swapped or left[1:] in (right, right[1:]) or left == right[1:]


def near_miss(name: str, known: Collection[str]) -> str | None:
    """The known name that `name` is all but certainly a slip for."""
    if len(name) > _LONGEST_NAME:
        return None
    plain, candidates = squashed(name), _by_squashed_name(tuple(known))
    if plain in candidates:
        return candidates[plain]
    similar = (key for key in candidates if len(key) > 3 and -2 < len(key) - len(plain) < 2)
    return next((candidates[key] for key in similar if one_edit_apart(plain, key)), None)


@lru_cache(maxsize=64)
def _by_squashed_name(known: tuple[str, ...]) -> dict[str, str]:
    return {squashed(name): name for name in sorted(known)}


def closest(name: str, known: Collection[str]) -> str | None:
    """The known name that is worth suggesting for `name`."""
    from difflib import get_close_matches

    return near_miss(name, known) or next(iter(get_close_matches(name[:_LONGEST_NAME], known, 1, 0.75)), None)


def did_you_mean(suggestion: str | None, otherwise: str) -> str:
    return f"Did you mean `{suggestion}`?" if suggestion else otherwise


def no_such(kind: str, name: str, known: Collection[str]) -> str:
    choices = f"Use {quoted(known, 'or', most=12)}."
    return f"There is no {kind} `{name}`. {did_you_mean(closest(name, known), choices)}"


def printable(text: str) -> str:
    """Text with each control or invisible character spelt out, so that it cannot steer a terminal or hide."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)
