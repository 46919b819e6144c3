"""The bundled JSON Schemas: the one statement of each client's shape.

`errorMessage` and `x-help` word the failure of a constraint that has no wording of its own; `x-key` says which key
it is about.
"""

import json
import os
import re
from collections.abc import Callable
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

        return dict(inlined(whole["definitions"][self._definition] if self._definition else whole))

    def violations(self, value: Any) -> list[Violation]:
        return checker(self.root).violations(value)


class Checker:
    """A compiled schema. The variant that can say what is wrong is dearer, and waits for a value that needs it."""

    def __init__(self, schema_text: str) -> None:
        self._schema_text = schema_text
        self.validate = self._compile(detailed_exceptions=False)
        """Raises ValueError."""

    def accepts(self, value: Any) -> bool:
        try:
            self.validate(value)
        except ValueError:
            return False
        return True

    def violations(self, value: Any) -> list[Violation]:
        try:
            if not self.accepts(value):
                self._explain(value)
        except ValueError as failure:
            return [
                Violation(_key_path(value, error.name.removeprefix("data")), error.rule, error.definition, error.value)
                for error in failure.errors  # type: ignore[attr-defined]
            ]
        return []

    @cached_property
    def _explain(self) -> Callable[[Any], Any]:
        return self._compile(fast_fail=False)

    def _compile(self, **options: Any) -> Callable[[Any], Any]:
        import fastjsonschema

        schema = {"$schema": _DRAFT, **json.loads(self._schema_text)}
        return fastjsonschema.compile(schema, formats={"whatwg-url": is_url}, use_default=False, **options)


_checker_for_text = cache(Checker)


def checker(schema: dict[str, Any]) -> Checker:
    """Equal schemas share one."""
    return _checker_for_text(json.dumps(schema))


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
