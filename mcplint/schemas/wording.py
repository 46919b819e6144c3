"""Rewords a schema violation for people."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from mcplint.model import KeyPath
from mcplint.phrases import closest, did_you_mean, dotted, quoted, series
from mcplint.schemas import Violation
from mcplint.schemas.servers import ServersSchema

_KINDS = {
    "string": "a string",
    "array": "a list",
    "object": "an object",
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "null": "null",
}


class Complaint(NamedTuple):
    """What is wrong at `keys`. For a missing or unknown key, `keys` ends in that key."""

    keys: KeyPath
    message: str
    help: str
    violation: Violation


def kind_of(value: Any) -> str:
    if isinstance(value, bool):
        return "a boolean"
    kinds = {str: "a string", list: "a list", dict: "an object", int: "a number", float: "a number"}
    return kinds.get(type(value), "null" if value is None else "a date")


def complaints(violations: Iterable[Violation], whole: str) -> Iterator[Complaint]:
    """One complaint for each place. `whole` names the value that was validated, as in "The server"."""
    seen = set()
    for violation in violations:
        for keys, problem, advice in _problems(violation):
            if keys not in seen:
                seen.add(keys)
                yield Complaint(keys, f"{f'`{dotted(keys)}`' if keys else whole} {problem}", advice, violation)


def entry_complaints(servers: ServersSchema, name: str, entry: Any) -> list[Complaint]:
    """The complaints about one server, with keys that start from its entry."""
    of_name, of_entry = servers.names.violations(name), servers.check_entry(entry)
    return [*complaints(of_name, "The name"), *complaints(of_entry, "The server")] if of_name or of_entry else []


def _problems(violation: Violation) -> Iterator[tuple[KeyPath, str, str]]:
    keys, keyword, schema, value = violation
    if keyword == "required":
        yield from (((*keys, key), "is missing", f"Add `{key}`.") for key in schema["required"] if key not in value)
    elif keyword == "additionalProperties":
        known = schema["properties"]
        for key in (key for key in value if key not in known):
            yield (*keys, key), "is not a known key", did_you_mean(closest(key, known), f"Use {quoted(known, 'or')}.")
    elif keyword == "type":
        wanted = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
        expected = series([_KINDS[kind] for kind in wanted if kind != "null"], "or")
        actual = str(value) if isinstance(value, float) and "integer" in wanted else kind_of(value)
        advice = "Give it a value, or remove it." if value is None else f"Write {expected}."
        yield keys, f"must be {expected}, not {actual}", f"{advice} {schema.get('description', '')}".strip()
    elif keyword == "enum":
        allowed = [str(choice) for choice in schema["enum"]]
        actual = f"`{value}`" if isinstance(value, str) else kind_of(value)
        guess = closest(value, allowed) if isinstance(value, str) else None
        yield keys, f"cannot be {actual}", did_you_mean(guess, f"Write {quoted(allowed, 'or', most=10)}.")
    elif keyword in ("minimum", "maximum"):
        bound = f"at {'least' if keyword == 'minimum' else 'most'} {schema[keyword]}"
        yield keys, f"must be {bound}", f"Write a number that is {bound}, or remove the key."
    else:
        about = (*keys, schema["x-key"]) if "x-key" in schema else keys
        yield about, schema.get("errorMessage", "is not valid"), schema.get("x-help", "Correct it, or remove it.")
