"""Where a URL or a path leads. Either may still hold variables, which a strict parser would refuse."""

import re
from typing import NamedTuple

from mcplint.variables import canonical


class Address(NamedTuple):
    scheme: str
    user: str
    host: str
    path: str
    query: str


def parse_address(text: str) -> Address | None:
    parts = re.match(
        r"\s*([A-Za-z][A-Za-z0-9+.-]*)://(?:([^/?#]*)@)?(\[[^\]/]*\]|(?:\$?\{[^{}]*\}|[^:/?#\s])*)[^/?#]*([^?#]*)\??([^#]*)",
        text,
    )
    return parts and Address(parts[1].lower(), parts[2] or "", parts[3].lower(), parts[4].rstrip(), parts[5])


def is_loopback(host: str) -> bool:
    """Whether traffic to a host stays on this machine."""
    local_names = ("localhost", "[::1]", "::1", "0.0.0.0", "[::]", "host.docker.internal", "host.containers.internal")
    return host in local_names or host.endswith(".localhost") or bool(re.fullmatch(r"127(?:\.\d+){1,3}", host))


def broad_folder(path: str) -> str | None:
    """Either "root" or "home" if the path is that whole folder."""
    plain = canonical(path).replace("\\", "/")
    if re.fullmatch(r"(?:[A-Za-z]:)?/+|[A-Za-z]:", plain):
        return "root"
    home = r"~|\$\{(?:HOME|USERPROFILE)(?::-[^}]*)?\}|%USERPROFILE%|/root|(?:[A-Za-z]:)?/(?:Users|home)(?:/[^/]+)?"
    return "home" if re.fullmatch(home, plain.rstrip("/")) else None
