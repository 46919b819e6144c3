"""Findings, listings and changes as data."""

import json
from typing import TYPE_CHECKING, Any

from mcplint.engine import Report

if TYPE_CHECKING:
    from mcplint.changes import Change
    from mcplint.engine.listing import Listing


def dumps(value: Any) -> str:
    """ASCII only, and with `##[` broken up, so that it is inert in any log."""
    return json.dumps(value, indent=2).replace("##[", "#\\u0023[") + "\n"


def render(report: Report) -> str:
    findings = [each._asdict() | {"related": [place._asdict() for place in each.related]} for each in report.findings]
    return dumps({"version": 1, "files": [file._asdict() for file in report.files], "findings": findings})


def render_listing(listing: "Listing") -> str:
    servers = [
        {
            "client": server.client.id,
            "name": server.name,
            "path": server.path,
            "line": server.line,
            "status": server.status,
            "reason": server.reason,
        }
        | ({"github": server.github._asdict()} if server.github else {})
        for server in listing.servers
    ]
    lost = [{"client": file.client.id, "path": file.path, "reason": file.reason} for file in listing.lost_files]
    return dumps({"version": 1, "servers": servers, "lost_files": lost})


def render_changes(changes: "list[Change]") -> str:
    rows = [
        each._asdict() | {"details": [detail.text for detail in each.details], "widens": each.widens}
        for each in changes
    ]
    return dumps({"version": 1, "changes": rows})
