"""Finds the credentials in one string: a value, a shell script, a comment or a file that does not parse."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mcplint.launch.addresses import is_loopback
from mcplint.patterns import repeated
from mcplint.secrets.names import SENSITIVE_HINT, Sensitivity, sensitivity
from mcplint.variables import references

_ONLY_A_REFERENCE = re.compile(r"(?:Bearer )?\$\{[A-Z0-9_]+\}")
_LOOKS_GENERATED = re.compile(r"[a-z][A-Z0-9]|[A-Z0-9](?:(?<=[A-Z])[0-9]|(?<=[0-9])[A-Za-z]|[A-Z]{15})")
_HAS_STRUCTURE = re.compile(r"[=: ]")
_SCHEME = r"(?i)\s*(?:bearer|basic|token|api-?key|bot|sso-key)\s+"
_LOGIN = (
    r"(?://(?P<user>[^\s/:@\"']*+)|(?:^|(?<=[=\"']))(?P<dsn_user>[\w-]++)(?=:[^\s@]{1,200}@tcp\())"
    r"(?::(?P<password>(?>(?:[^\s/\"'@]|@(?=[^\s/\"'?@]{0,99}@)){1,500})))?"
    r"@(?:tcp\()?(?P<host>\[[\w:]*\]|[\w.-]*)"
)
_NAMED = (
    r"(?<![\w.$-])(?<!\$\{)(?:(?P<flag>--?[A-Za-z][\w-]{0,79}+)(?:[ \t]++|[\"'],\s*+(?=[\"']))(?![-=])"
    r"|(?P<name>[\w.-]{1,80}+)\\?[\"']?[ \t]*+(?P<separator>[=:])(?!//)[ \t]*+"
    r"|(?P<scheme>Bearer|Basic)[ ])"
)
_IN_QUOTES = repeated(r'[^"\\\n]++|\\.')
_UNQUOTED = repeated(r"""\$\{[^{}]*+\}|[^\s"'&;\\$]++|\$""")
_VALUE = rf"""\\"(.*?)\\"|"({_IN_QUOTES})"|'([^'\n]*+)'|((?i:bearer |basic |token )?{_UNQUOTED})"""


class Hit(NamedTuple):
    """`name` is the key, flag or header that gave it away, where one did."""

    start: int
    end: int
    label: str
    grade: str = "credential"
    name: str | None = None
    host: str | None = None


def find_in_string(text: str, name: str | None = None) -> list[Hit]:
    """The credentials in `text`, in order. `name` is the key or flag whose value it is."""
    hits: list[Hit] = []
    if text.endswith("}") and _ONLY_A_REFERENCE.fullmatch(text):
        return hits
    if len(text) >= 20 and _LOOKS_GENERATED.search(text):
        hits += _by_vendor(text, name)
    if _HAS_STRUCTURE.search(text):
        hits += _logins(text, name) if "@" in text else ()
        hits += _defaults(text, name) if ":-" in text else ()
        hits += (
            _named_values(text)
            if SENSITIVE_HINT.search(text.lower()) or "curl " in text or "code=" in text or "Basic " in text
            else ()
        )
    if name and (kind := sensitivity(name)):
        hits += _judged(text, 0, len(text), name, kind)
    return _without_overlaps(hits) if len(hits) > 1 else hits


def _by_vendor(text: str, name: str | None) -> Iterator[Hit]:
    from mcplint.secrets.vendors import BY_MARKER

    for label, pattern in dict.fromkeys([row for marker, row in BY_MARKER if marker in text]):
        for match in re.finditer(rf"(?:(?<![A-Za-z0-9])|(?<=\\[nt])|(?<=%20)|(?<=%3D))(?:{pattern})", text):
            start, end = match.span(match.lastindex or 0)
            if _is_genuine(text[start:end]):
                yield Hit(start, end, label, name=name)


def _is_genuine(token: str) -> bool:
    from mcplint.secrets.values import is_make_believe, is_wordy

    return not is_make_believe(token) and not is_wordy(token[4:]) and not _is_public_jwt(token)


def _is_public_jwt(token: str) -> bool:
    """Supabase's `anon` key is made to be shipped to browsers. Its claim, in base64 at each of three alignments."""
    return token.startswith("eyJ") and any(
        claim in token for claim in ("InJvbGUiOiJhbm9u", "b2xlIjoiYW5vbi", "cm9sZSI6ImFub24i")
    )


def _logins(text: str, name: str | None) -> Iterator[Hit]:
    from mcplint.secrets.values import grade

    for match in re.finditer(_LOGIN, text):
        user, password, host = match["user"] or match["dsn_user"], match["password"], match["host"]
        if password is None or password == "x-oauth-basic":
            if len(user or "") >= 20 and "sentry" not in host and grade(user, "token") == "credential":
                yield Hit(*match.span("user"), "a token in an address", name=name)
        elif (verdict := grade(password, "password")) and not _is_template(user, password, host):
            verdict = "stock" if password == user and password.replace("_", "").isalpha() else verdict
            yield Hit(*match.span("password"), "a password", verdict, name, host)


def _is_template(user: str | None, password: str, host: str) -> bool:
    generic_user = (user or "").lower() in ("user", "username", "myuser", "dbuser")
    generic_host = host in ("host", "hostname") or "example." in host
    return password.lower() in ("pass", "password", "pwd", "passwd", "pw") and (generic_user or generic_host)


def _defaults(text: str, name: str | None) -> Iterator[Hit]:
    for start, end, _, variable, default in references(text):
        if default:
            alone = not text[end : end + 1] and start < 10
            label = variable if sensitivity(variable) or not (name and alone) else name
            if kind := sensitivity(label):
                yield from _judged(text, end - 1 - len(default), end - 1, label, kind)


def _named_values(text: str) -> Iterator[Hit]:
    resume = 0
    for match in re.finditer(_NAMED, text):
        name = match["flag"] or match["name"] or match["scheme"]
        is_login = match["flag"] in ("-u", "--user") and "curl " in text[max(match.start() - 200, 0) : match.start()]
        kind = (
            "password"
            if is_login
            else "token"
            if match["scheme"] or (name, match["separator"]) == ("code", "=")
            else sensitivity(name)
        )
        if not kind or match.start() < resume or not (value := re.compile(_VALUE).match(text, match.end())):
            continue
        start, end = value.span(value.lastindex or 0)
        unquoted = value.lastindex == 4
        resume = end
        if is_login:
            _, colon, password = text[start:end].partition(":")
            if not colon or password.isdigit():
                continue
            start = end - len(password)
        elif unquoted and not match.start() and match["separator"] == "=" and not re.search(r"\s|[;&]\w+=", text):
            end = len(text)  # One whole `NAME=value` argument, whatever punctuation the value holds.
        elif unquoted and "{" not in text[start:end]:
            end = start + len(text[start:end].rstrip(",.)]}"))
        yield from _judged(text, start, end, name, kind, in_prose=unquoted and match["separator"] == ":")


def _judged(text: str, start: int, end: int, name: str, kind: Sensitivity, in_prose: bool = False) -> Iterator[Hit]:
    if text.startswith("${", start) and text.find("}", start) == end - 1:
        return
    from mcplint.secrets.values import grade

    if scheme := re.compile(_SCHEME).match(text, start, end):
        start = scheme.end()
    value = text[start:end].strip(" \t\r\n\"'")
    start = text.find(value, start)
    if "cookie" in name.lower():
        value = max((crumb.rpartition("=")[2] for crumb in value.rstrip("=").split("; ")), key=len)
        start = text.find(value, start)
    verdict = grade(value, kind, in_prose)
    if verdict and not _is_public_jwt(value) and not value.startswith(('{"', '["')) and "://" not in value:
        yield Hit(start, start + len(value), "a password" if kind == "password" else "a credential", verdict, name)


def _without_overlaps(hits: list[Hit]) -> list[Hit]:
    """Overlapping hits become one. It has the label of the one found first, and the extent of all that are reported."""
    merged: list[tuple[int, Hit]] = []
    for rank, hit in sorted(enumerate(hits), key=lambda ranked: ranked[1].start):
        if not merged or hit.start >= merged[-1][1].end:
            merged.append((rank, hit))
            continue
        (rank, best), (_, other) = sorted(
            [merged[-1], (rank, hit)], key=lambda each: (each[1].grade == "suspect", each[0])
        )
        if other.grade != "suspect":
            best = best._replace(start=min(best.start, other.start), end=max(best.end, other.end))
        merged[-1] = rank, best._replace(name=best.name or other.name)
    return [hit for _, hit in merged]


def is_local(host: str) -> bool:
    """A name without dots is a neighbouring container's."""
    return is_loopback(host.lower()) or "." not in host
