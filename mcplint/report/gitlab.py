"""GitLab Code Quality."""

import hashlib
from collections import Counter

from mcplint.engine import Report
from mcplint.report.json import dumps
from mcplint.rules import RULES

_SEVERITIES = {"error": "major", "warning": "minor", "note": "info"}


def render(report: Report) -> str:
    seen: Counter[object] = Counter()
    items = []
    for finding in report.findings:
        # No line goes into the fingerprint, so that a finding which only moved is not new.
        identity = finding.rule, finding.path, finding.server, finding.key
        seen[identity] += 1
        critical = finding.severity == "error" and RULES[finding.rule].security
        items.append(
            {
                "description": f"{finding.message}. {finding.help}",
                "check_name": finding.rule,
                "fingerprint": hashlib.sha256(ascii((identity, seen[identity])).encode()).hexdigest(),
                "severity": "critical" if critical else _SEVERITIES[finding.severity],
                "location": {"path": finding.path, "lines": {"begin": finding.line}},
            }
        )
    return dumps(items)
