"""Runs the rules on one file, for each of its readers."""

from collections.abc import Collection
from functools import cache
from itertools import islice
from typing import NamedTuple

from mcplint.clients.reading import Reading
from mcplint.launch import parse_launch
from mcplint.project import Project
from mcplint.rules import RULES, Fault, Rule
from mcplint.rules.base import Level, Subject
from mcplint.servers.github import github_setup

MOST_FINDINGS = 20_000
"""For one reader of one file. What lies beyond is not checked, and an error says so."""

_TOO_MANY = Fault(
    (), f"The file has more than {MOST_FINDINGS:,} findings, so the rest was not checked", "Mend these first."
)


class Claim(NamedTuple):
    """A fault as one reader has it."""

    rule: Rule
    fault: Fault
    reading: Reading


class Plan:
    """The rules that are on, sorted by when they are called."""

    def __init__(self, project: Project) -> None:
        self._rules = [rule for rule in RULES.values() if is_enabled(project, rule.id)]
        self.content, self.file, self.relation = self._at("content"), self._at("file"), self._at("relation")
        self.for_server = cache(self._for_server)

    def _at(self, level: Level) -> list[Rule]:
        return [rule for rule in self._rules if rule.level == level]

    def _for_server(self, *has: bool) -> tuple[list[Rule], list[Rule]]:
        met = {
            None,
            *(
                need
                for need, present in zip(
                    ("local", "remote", "container", "package", "script", "github"), has, strict=True
                )
                if present
            ),
        }
        return [rule for rule in self._at("launch") if rule.needs in met], [
            rule for rule in self._at("entry") if rule.needs in met
        ]


def is_enabled(project: Project, rule_id: str) -> bool:
    options = project.options
    wanted = rule_id in options.select if options.select else project.settings.levels.get(rule_id) != "off"
    return wanted and rule_id not in options.ignore


def claims_in(project: Project, path: str, plan: Plan) -> list[Claim]:
    readings = [reading for reading in project.readings(path) if reading.has_mcp_part]
    if not readings:
        return []
    content = [
        (rule, fault) for rule in plan.content for fault in islice(rule.check(readings[0], project), MOST_FINDINGS + 1)
    ]
    shared: dict[int, tuple[Subject, list[Rule], list[tuple[Rule, Fault]]]] = {}
    claims = []
    for reading in readings:
        found = content + [
            (rule, fault)
            for rule in plan.file + plan.relation
            for fault in islice(rule.check(reading, project), MOST_FINDINGS + 1)
        ]
        document = reading.config.document
        for server in reading.servers if document and document.complete else ():
            if len(found) > MOST_FINDINGS:
                break
            connection = server.connection
            if known := shared.get(id(connection)):
                subject, entry_rules, faults = known
                subject = Subject(server, *subject[1:])
            else:
                launch = parse_launch(connection)
                subject = Subject(server, connection, launch, github_setup(connection, launch), project)
                has = connection.argv, connection.url, launch.container, launch.fetched, launch.script, subject.github
                launch_rules, entry_rules = plan.for_server(*map(bool, has))
                faults = [(rule, fault) for rule in launch_rules for fault in rule.check(subject)]
                shared[id(connection)] = subject, entry_rules, faults
            faults = faults + [(rule, fault) for rule in entry_rules for fault in rule.check(subject)]
            found += [(rule, fault._replace(server=server)) for rule, fault in faults[: MOST_FINDINGS + 1]]
        if len(found) > MOST_FINDINGS:
            found[MOST_FINDINGS:] = [(RULES["unreadable-file"], _TOO_MANY)]
        claims += [Claim(rule, fault, reading) for rule, fault in found]
    return claims


def claims_between(project: Project, path: str, plan: Plan, asked_for: Collection[str]) -> list[Claim]:
    """The faults of a file that was not asked for, where they involve one that was."""
    return [
        Claim(rule, fault, reading)
        for reading in project.readings(path)
        for rule in plan.relation
        for fault in rule.check(reading, project)
        if any(related.reading.config.path in asked_for for related in fault.related)
    ]
