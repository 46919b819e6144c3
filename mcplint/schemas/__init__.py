"""The bundled JSON Schemas: the one statement of each client's shape.

`errorMessage` and `x-help` word the failure of a constraint that has no wording of its own; `x-key` says which key
it is about.
"""

import json
import os
import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple

from mcplint.model import KeyPath

_FOLDER = os.path.dirname(__file__)
_DRAFT = "http://json-schema.org/draft-07/schema#"
_USER_FILE = "copilot-cli-user"


class Violation(NamedTuple):
    """A constraint, `keyword` in `schema`, that the value at `keys` breaks."""

    keys: KeyPath
    keyword: str
    schema: dict[str, Any]
    value: Any


def names() -> list[str]:
    return sorted([_USER_FILE, *(name[:-5] for name in os.listdir(_FOLDER) if name.endswith(".json"))])


@cache
def load(name: str) -> dict[str, Any]:
    if name == _USER_FILE:
        definitions = load("copilot-cli")["definitions"]
        title = "GitHub Copilot CLI: mcp-config.json"
        return {"$schema": _DRAFT, "title": title, **definitions["userFile"], "definitions": definitions}
    with open(os.path.join(_FOLDER, f"{name}.json"), "rb") as file:
        schema: dict[str, Any] = json.load(file)
    return schema


def is_url(text: str) -> bool:
    """Whether a WHATWG parser accepts the text. An everyday address is cleared without loading one."""
    if re.match(r"https?://(?![^/]*xn--)(?:[a-z0-9-]+\.)*[a-z][a-z0-9-]*(?::[0-9]{1,4})?(?:/|\Z)", text):
        return True
    from ada_url import check_url

    return bool(check_url(text.encode(errors="replace").decode()))


class Schema:
    """A bundled schema, or one definition in it. Nothing is read or compiled until it is used."""

    def __init__(self, name: str, definition: str | None = None) -> None:
        self.name = name
        self._definition = definition

    @cached_property
    def root(self) -> dict[str, Any]:
        """The schema with its references written out, so that a violation carries all that applies."""
        whole = load(self.name)

        def inlined(part: Any) -> Any:
            if isinstance(part, list):
                return [inlined(item) for item in part]
            if not isinstance(part, dict):
                return part
            if "$ref" in part:
                return inlined(whole["definitions"][part["$ref"].rpartition("/")[2]])
            return {key: inlined(item) for key, item in part.items()}

        return {"$schema": _DRAFT, **inlined(whole["definitions"][self._definition] if self._definition else whole)}

    @cached_property
    def entry_keys(self) -> tuple[frozenset[str], frozenset[str]]:
        """For a schema of servers, the keys of a local entry and those of a remote one."""

        def keys(part: dict[str, Any], remote: bool) -> set[str]:
            forks_by_transport = "url" in part.get("then", {}).get("properties", ())
            branches = ["then" if remote else "else"] if forks_by_transport else ["then", "else"]
            return set(part.get("properties", ())).union(
                *(keys(part.get(name, {}), remote) for name in branches if name in part)
            )

        entry = self.root["additionalProperties"]
        return frozenset(keys(entry, remote=False)), frozenset(keys(entry, remote=True))

    def accepts(self, value: Any) -> bool:
        try:
            self._quick_check(value)
        except ValueError:
            return False
        return True

    def violations(self, value: Any) -> Iterator[Violation]:
        from fastjsonschema import JsonSchemaValuesException

        try:
            self._full_check(value)
        except JsonSchemaValuesException as failure:
            for error in failure.errors:
                keys = _key_path(value, str(error.name).removeprefix("data"))
                yield Violation(keys, str(error.rule), error.definition or {}, error.value)

    @cached_property
    def _quick_check(self) -> Callable[[Any], Any]:
        return self._compile(detailed_exceptions=False)

    @cached_property
    def _full_check(self) -> Callable[[Any], Any]:
        return self._compile(fast_fail=False)

    def _compile(self, **options: Any) -> Callable[[Any], Any]:
        import fastjsonschema

        return fastjsonschema.compile(self.root, formats={"whatwg-url": is_url}, use_default=False, **options)


def _key_path(value: Any, name: str) -> KeyPath:
    """Turn the validator's `.env.A.B` into keys. Only the data can tell which dots belong to a key."""
    keys: list[str | int] = []
    while name:
        key: str | int
        if isinstance(value, list):
            index, _, name = name[1:].partition("]")
            key = int(index)
        else:
            ends = [len(name), *(dot.start() for dot, _ in zip(re.finditer(r"[.\[]", name), range(50), strict=False))]
            end = next((end for end in ends if end and name[1:end] in value), None)
            if end is None:
                break
            key, name = name[1:end], name[end:]
        keys.append(key)
        value = value[key]
    return tuple(keys)
