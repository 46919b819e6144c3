"""Which option a header, variable or flag that the server does not know was meant to be."""

import re

from mcplint.phrases import near_miss, squashed
from mcplint.servers.github import catalog

_MEANT = {
    **{squashed(flag): flag for flag in catalog.HEADERS.values()},
    "readonlymode": "--read-only",
    "lockdown": "--lockdown-mode",
    "insidersmode": "--insiders",
    "featureflags": "--features",
    "enabledtoolsets": "--toolsets",
    "enabledtools": "--tools",
    "allowedtools": "--tools",
    "includetools": "--tools",
    **dict.fromkeys(["excludedtools", "toolsexclude", "disabledtools", "disabletools", "exclude"], "--exclude-tools"),
}
HEADER_OF = {flag: header for header, flag in catalog.HEADERS.items()}


def option_meant(name: str) -> str | None:
    core = re.sub(r"^x?(?:github|gh)?(?:mcp)?(?:server)?", "", squashed(name[:100]))
    return _MEANT.get(near_miss(core, _MEANT) or "")
