"""Whether a value under a sensitive name is a credential, or only stands in for one."""

import re
from itertools import pairwise
from typing import Literal

from mcplint.secrets.names import Sensitivity
from mcplint.variables import has_reference

Grade = Literal["credential", "stock", "suspect"]
"""A stock password is one that everybody knows. A suspect is masked but not reported."""

_STOCK = frozenset(
    {"postgres", "postgresql", "root", "admin", "guest", "mysql", "mariadb", "mongo", "mongodb", "redis", "neo4j"}
    | {"elastic", "minioadmin", "rabbitmq", "default", "secret", "password", "passw0rd", "dev", "local", "test", "sa"}
    | {"toor", "docker", "oracle", "clickhouse", "grafana", "pass", "changeit", "letmein", "qwerty"}
)
_SETTINGS = frozenset(
    {"true", "false", "yes", "no", "on", "off", "none", "null", "auto", "required", "optional", "enabled", "disabled"}
    | {"prompt", "ask", "keychain", "keyring", "env", "oauth", "oauth2", "basic", "bearer", "token", "unset", "empty"}
)
_UNFILLED = (
    r"(?i)^<[\w .:/'-]{2,80}>$|^(?:\.{3}|\u2026|x{3,}|\*{3,}|todo|tbd|fixme|placeholder|redacted)$"
    r"|^\[[a-z][\w -]{0,60}(?:key|token|password|secret|here|redacted)\]$"
    r"|(?<![a-z0-9])(?:your[-_ ]?(?:[a-z0-9]{1,20}[-_ ]){0,5}(?:api)?(?:key|token|secret|password|pat|id"
    r"|url|here|name|domain|company|org|instance|project|workspace|username|email|host|server|value)"
    r"|(?:replace|change|fill)[-_ ]?(?:me|this|with|in)|(?:key|token|secret|password|pat|goes|value)[-_ ]here)"
    r"(?![a-z0-9])"
    r"|^[a-z0-9_-]{2,14}[-_](?:x{4,}|\.{3}|\*{4,})[x_-]*$"
)
_MAKE_BELIEVE = (
    r"(?i)(?<![a-z0-9])(?:your|example|sample|dummy|fake|mock|placeholder|redacted|insert|paste|unused)(?![a-z0-9])"
    r"|example(?:key)?$|x{6}|\*{4}|\.{3}|^<.*>$|^\{[\w. -]+\}$|^\[[\w. -]+\]$|\{\{|^__\w+__$|^not?[-_ ]"
    r"|^(?:my|the|some|test|your)[-_ ]?[a-z_ -]{0,30}(?:key|token|secret|password)$"
)
_POINTER = (
    r"(?i)(?:op|vault|keychain|keyring|env|file|secret|secrets|arn|ref\+\w+|https?|bws?|infisical):|@?projects/|@[./~]"
)
_PATH = r"(?:\.{0,2}/|~[/\\]|\.{1,2}\\|[A-Za-z]:[/\\]|\\\\)"
_FILE_OR_PACKAGE = (
    r"(?i)\.(?:json|pem|key|txt|ya?ml|env|p12|p8|pfx|crt|toml|[mc]?js|ts|py|db)$"
    r"|^[@\w./-]+(?:@|==)(?:latest|\d+\.\d[\d.]*)$"
)


def is_placeholder(value: str) -> bool:
    """Whether the text plainly asks to be replaced."""
    return len(value) < 200 and bool(re.search(_UNFILLED, value))


def is_variable_name(value: str) -> bool:
    return (
        len(value) < 100
        and bool(re.fullmatch(r"[A-Z]{2,15}|[A-Z][A-Z0-9]{0,14}(?:_+[A-Z0-9]{1,15})+", value))
        and is_wordy(value)
    )


def is_wordy(value: str) -> bool:
    """Whether it is made of words and small numbers, as names are and generated credentials are not."""
    parts = re.split(r"[-_./\\: ,@]+", value[:200])
    word = r"(?:[A-Z]{1,15}|(?:[A-Z]?[a-z]{1,20})(?:[A-Z][a-z]{2,15})*)?\d{0,4}|[A-Za-z]{1,5}\d{1,2}[A-Za-z]"
    vowels = (
        len(re.findall("(?i)[aeiouy]", value[:200])) * 5 >= len(re.findall("(?i)[a-z]", value[:200])) or len(value) < 16
    )
    return vowels and all(re.fullmatch(word, part) for part in parts)


def is_make_believe(value: str) -> bool:
    """Whether a value only imitates a credential."""
    sample = value[:200]
    repetitive = len(value) >= 16 and len(set(value[-16:])) < 4
    return repetitive or is_placeholder(sample) or bool(re.search(_MAKE_BELIEVE, sample))


def grade(value: str, sensitivity: Sensitivity, in_prose: bool = False) -> Grade | None:
    """`in_prose` is for a word that merely follows `password:`, where plain words are not evidence."""
    if len(value) < 2 or has_reference(value) or value.lower() in _SETTINGS or is_make_believe(value):
        return None
    if is_variable_name(value) and ("_" in value or sensitivity == "token" or value in ("PASSWORD", "SECRET", "PASS")):
        return None
    if re.match(_POINTER, value) or re.search(_FILE_OR_PACKAGE, value[-200:]):
        return None
    if re.match(_PATH, value) and not (re.fullmatch(r"[A-Za-z0-9+/]{24,}=*", value) and _looks_generated(value)):
        return None
    if value.startswith(("pk_", "pk.", "pk-", "phc_", "sb_publishable_", "ssh-", "sha256:", "sha512-", "-----BEGIN")):
        return None
    if re.search("[\u0400-\uffef]", value[:200]):
        return "suspect"  # Words in another script ask for a credential far more often than they are one.
    wordy = is_wordy(value)
    if sensitivity == "password":
        if in_prose and value.isalpha() and wordy:
            return "suspect"
        if value.lower().rstrip("0123456789!") in _STOCK or "1234567890".startswith(value):
            return "stock"
        return "credential" if len(value) >= 4 else "suspect"
    if " " in value or len(value) < 8:
        return "suspect"
    if value.isdigit():
        return "credential" if len(value) >= 16 else None
    if wordy:
        return "credential" if sensitivity == "secret" and re.search(r"\d", value) and len(value) >= 12 else "suspect"
    return "credential" if len(value) >= 12 or _looks_generated(value) else "suspect"


def _looks_generated(value: str) -> bool:
    kinds = [char.isupper() + 2 * char.isdigit() for char in value[:200] if char.isalnum()]
    return sum(left != right for left, right in pairwise(kinds)) * 3 > len(kinds)
