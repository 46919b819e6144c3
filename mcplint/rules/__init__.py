"""One module for each family of rules. Importing a module registers its rules."""

from mcplint.rules import (
    addresses,
    command_lines,
    conflicts,
    containers,
    entries,
    files,
    github,
    inputs,
    options,
    policy,
    risks,
    scripts,
    secrets,
    structure,
    variables,
)
from mcplint.rules.base import RULES, Fault, Rule

FAMILIES = (
    files,
    structure,
    entries,
    conflicts,
    secrets,
    variables,
    inputs,
    command_lines,
    addresses,
    containers,
    options,
    risks,
    scripts,
    github,
    policy,
)

__all__ = ["FAMILIES", "RULES", "Fault", "Rule"]
