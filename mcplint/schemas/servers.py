"""Validates a server one field at a time.

Compiling a client's whole schema takes longer than the rest of a short run, and most of it is for fields that no entry
has. So each field is compiled when it is first seen, and which fields apply is worked out once for each layout.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from mcplint.schemas import Checker, Schema, Violation, checker

_STRUCTURE = frozenset({"properties", "if", "then", "else", "description"})
_MOST_LAYOUTS = 1000


class ServersSchema(Schema):
    """The schema of an object that maps names to servers. An entry's `if` may look only at its keys and its `type`."""

    def __init__(self, name: str, definition: str = "servers") -> None:
        super().__init__(name, definition)
        self._checks_by_layout: dict[tuple[Any, ...], list[tuple[str | None, Checker]]] = {}

    @cached_property
    def names(self) -> Checker:
        return checker(self.root.get("propertyNames", {}))

    @cached_property
    def entry_keys(self) -> tuple[frozenset[str], frozenset[str]]:
        """The keys of a local entry, and those of a remote one."""

        def keys(part: dict[str, Any], other_transport: str) -> set[str]:
            own = set(part.get("properties", ()))
            branches = (keys(part[name], other_transport) for name in ("then", "else") if name in part)
            return set() if other_transport in own else own.union(*branches)

        entry = self.root["additionalProperties"]
        return frozenset(keys(entry, "url")), frozenset(keys(entry, "command"))

    def check_entry(self, entry: Any) -> list[Violation]:
        if not isinstance(entry, dict):
            return checker({"type": "object"}).violations(entry)
        layout = str(entry.get("type")), *entry
        if (checks := self._checks_by_layout.get(layout)) is None:
            if len(self._checks_by_layout) > _MOST_LAYOUTS:
                self._checks_by_layout.clear()
            checks = self._checks_by_layout[layout] = list(_checks(self.root["additionalProperties"], entry))
        violations: list[Violation] = []
        for key, check in checks:
            try:
                check.validate(entry if key is None else entry[key])
            except ValueError:
                found = check.violations(entry if key is None else entry[key])
                violations += found if key is None else [each._replace(keys=(key, *each.keys)) for each in found]
        return violations


def _checks(part: dict[str, Any], entry: dict[str, Any]) -> Iterator[tuple[str | None, Checker]]:
    """The checks for entries laid out like this one, each with its field, or with None for the whole entry."""
    whole = {keyword: value for keyword, value in part.items() if keyword not in _STRUCTURE and keyword != "type"}
    depends_on_values = not entry.keys().isdisjoint(whole.get("dependencies", ()))
    if not depends_on_values:
        whole.pop("dependencies", None)
    if whole and (depends_on_values or not checker(whole).accepts(entry)):
        yield None, checker(whole)
    yield from ((key, checker(field)) for key, field in part.get("properties", {}).items() if key in entry)
    if "if" in part:
        yield from _checks(part.get("then" if checker(part["if"]).accepts(entry) else "else", {}), entry)
