"""Says what a server does, and how two versions of it differ."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from mcplint.engine.listing import github_exposure
from mcplint.launch import parse_launch
from mcplint.launch.addresses import parse_address
from mcplint.model import Word
from mcplint.phrases import count, quoted
from mcplint.resolve import Outcome, definition
from mcplint.secrets.masking import Masker
from mcplint.secrets.names import sensitivity
from mcplint.variables import canonical

_NAMES_IN_A_LINE = 24


class Detail(NamedTuple):
    text: str
    widens: bool = False


class _Facts:
    """`values` are things that a server has one of, by their label. `grants` are those of which more is wider."""

    def __init__(self, outcome: Outcome) -> None:
        server = outcome.server
        connection = server.connection
        launch = parse_launch(connection)
        container, fetched = launch.container, launch.fetched
        self.github = github_exposure(outcome)
        self.tools = (
            None if server.tools is None or any(word.text == "*" for word in server.tools) else _texts(server.tools)
        )
        self.excluded = _texts(server.excluded_tools)
        options = container.options if container else []
        explained = {*launch.arguments, fetched and fetched.word, *(word for option in options for word in option[1:])}
        self.values = {
            "command": _line(
                [word for word in connection.argv if word not in explained and word.text not in ("-y", "--yes")]
            )
        }
        if fetched:
            self.values |= {"image" if container else "package": fetched.name, "version": fetched.version or "unpinned"}
        self.values |= {"arguments": _line(launch.arguments), "directory": server.cwd.text if server.cwd else ""}
        if connection.url:
            self.values |= {"address": canonical(connection.url.text), "transport": str(connection.transport)}
        address = next(filter(None, (parse_address(word.text) for word in launch.addresses(connection))), None)
        self.values["host"] = address.host if address else ""
        self.named = {("variable", name): _list_in_order(name, word) for name, word in connection.env.items()}
        self.named |= {
            ("header", name.lower()): _list_in_order(name, word) for name, word in connection.headers.items()
        }
        keys = server.reading.client.keys
        shown_elsewhere = {keys.cwd, keys.exclude_tools, keys.enabled, keys.passed_variables, *server.approvals}
        others = {key: value for key, value in definition(server)[-1].items() if key not in shown_elsewhere}
        self.named |= {
            ("setting", key): json.dumps(value, sort_keys=True, default=str) for key, value in others.items()
        }
        handed = {each.name for _, each in server.references if each.form != "predefined"}
        handed |= _texts(server.passed_variables) | {
            name
            for name, value in (container.variables if container else {}).items()
            if not value and name not in connection.env
        }
        self.grants = {
            "is handed the credential": {name for name in handed if sensitivity(name)},
            "is handed the variable": {name for name in handed if not sensitivity(name)},
            "mounts": _texts(
                [option.value for option in options if option.name in ("--volume", "--mount") and option.value]
            ),
            "has the container option": {
                f"{option.name} {canonical(option.value.text) if option.value else ''}".strip()
                for option in options
                if option.name not in ("--volume", "--mount", "--interactive", "--rm")
            },
            "auto-approves": {name for names in server.approvals.values() for name in names},
        }


def described(outcome: Outcome, masker: Masker) -> list[Detail]:
    """What a new server does."""
    facts, connection = _Facts(outcome), outcome.server.connection
    what = (
        f"connects to `{masker.value(connection.url.text)}`"
        if connection.url
        else f"runs `{masker.value(_line(connection.argv))}`"
    )
    details = [what]
    details += (
        _naming(label, names, masker)
        for label, names in facts.grants.items()
        if names and label != "has the container option"
    )
    for kind in ("variable", "header", "setting"):
        if names := {
            name for each, name in facts.named if each == kind and name not in facts.grants["is handed the credential"]
        }:
            details.append(_naming(f"sets the {kind}", names, masker))
    if facts.tools is not None:
        details.append(_naming("offers only the tool", facts.tools, masker) if facts.tools else "offers no tools")
    if facts.github:
        details += [f"GitHub: {facts.github}", *_write_tools("has", facts.github.write_tools)]
    return [Detail(text, widens=True) for text in details]


def differences(old: Outcome, new: Outcome, masker: Masker) -> list[Detail]:
    before, after = _Facts(old), _Facts(new)
    details = [*_github(before, after), *_tool_lists(before, after, masker)]
    # The GitHub server's options are judged by the tools that result, and not by how they are written.
    known = bool(before.github and after.github and before.github.certain and after.github.certain)
    for label in before.values | after.values:
        was, now = before.values.get(label, ""), after.values.get(label, "")
        if was != now:
            widens = not (known and label in ("address", "arguments")) and label != "transport"
            details.append(Detail(f"{label}: {_transition(was, now, masker)}", widens))
    for kind, name in before.named | after.named:
        old_value, new_value = before.named.get((kind, name)), after.named.get((kind, name))
        if old_value != new_value:
            widens = new_value is not None and not (known and not sensitivity(name)) and "timeout" not in name.lower()
            details.append(Detail(f"{kind} `{name}`: {_transition(old_value, new_value, masker, name)}", widens))
    for label, names in after.grants.items():
        if gained := names - before.grants[label]:
            details.append(
                Detail(
                    _naming(f"now {label}".replace("now is", "is now"), gained, masker),
                    widens=not (known and "option" in label and all(each.startswith("--env") for each in gained)),
                )
            )
        if lost := before.grants[label] - names:
            details.append(Detail(_naming(f"no longer {label}".replace("no longer is", "is no longer"), lost, masker)))
    return sorted(details, key=lambda detail: not detail.widens)


def _github(before: _Facts, after: _Facts) -> Iterator[Detail]:
    old, new = before.github, after.github
    if not new:
        return
    for label, was, now in (
        ("read-only", old and old.read_only, new.read_only),
        ("lockdown", old and old.lockdown, new.lockdown),
    ):
        if bool(was) != now:
            yield Detail(f"{label} {'gained' if now else 'lost'}", widens=not now)
    old_tools, old_writes = (set(old.tools), set(old.write_tools)) if old else (set(), set())
    yield from (Detail(text, widens=True) for text in _write_tools("gains", sorted(set(new.write_tools) - old_writes)))
    if reads := set(new.tools) - set(new.write_tools) - old_tools:
        yield Detail(f"gains {count(len(reads), 'read tool')}", widens=True)
    if lost := old_tools - set(new.tools):
        yield Detail(f"loses {count(len(lost), 'tool')}")


def _write_tools(verb: str, names: list[str]) -> Iterator[str]:
    for at in range(0, len(names), _NAMES_IN_A_LINE):
        lead = "and" if at else f"{verb} {count(len(names), 'write tool')}:"
        yield f"{lead} {', '.join(f'`{name}`' for name in names[at : at + _NAMES_IN_A_LINE])}"


def _tool_lists(before: _Facts, after: _Facts, masker: Masker) -> Iterator[Detail]:
    if after.tools is None and before.tools is not None:
        yield Detail("the tool allowlist is lifted: all tools are offered", widens=True)
    elif after.tools is not None and before.tools is None:
        yield Detail(_naming("now allows only the tool", after.tools, masker) if after.tools else "now allows no tools")
    changes = [
        ("no longer excludes the tool", before.excluded - after.excluded, True),
        ("now excludes the tool", after.excluded - before.excluded, False),
    ]
    if after.tools is not None and before.tools is not None:
        changes += [
            ("now allows the tool", after.tools - before.tools, True),
            ("no longer allows the tool", before.tools - after.tools, False),
        ]
    yield from (Detail(_naming(label, names, masker), widens) for label, names, widens in changes if names)


def _naming(label: str, names: set[str], masker: Masker) -> str:
    plural = "s" if len(names) > 1 and " the " in label else ""
    return f"{label}{plural} {quoted(sorted(map(masker.value, names)), most=_NAMES_IN_A_LINE)}"


def _transition(was: str | None, now: str | None, masker: Masker, name: str | None = None) -> str:
    old, new = (
        f"`{masker.value(text, name)}`" if text else "none" if text is None or not name else "empty"
        for text in (was, now)
    )
    return "another value" if old == new else f"{old} → {new}"


def _line(words: list[Word]) -> str:
    return " ".join(
        f'"{text}"' if " " in text or not text else text for text in (canonical(word.text) for word in words)
    )


def _texts(words: list[Word]) -> set[str]:
    return {canonical(word.text) for word in words}


def _list_in_order(name: str, word: Word) -> str:
    """The order of a list of toolsets, tools or features means nothing."""
    is_list = name.lower().endswith(("toolsets", "tools", "features"))
    return ",".join(sorted(item.strip() for item in word.text.split(","))) if is_list else canonical(word.text)
