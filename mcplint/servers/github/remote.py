"""Reads the hosted server's options from the URL's path and the `X-MCP-*` headers."""

import re

from mcplint.launch.addresses import Address
from mcplint.model import Word
from mcplint.phrases import near_miss
from mcplint.servers.github import catalog
from mcplint.servers.github.names import check_names
from mcplint.servers.github.setup import Setting, Setup, Slip, list_setting
from mcplint.servers.github.spellings import HEADER_OF, option_meant
from mcplint.syntax.edits import rename, substitute
from mcplint.variables import has_reference

_ROUTE = r"/mcp(?:/x/(?P<toolset>[^/]+))?(?P<readonly>/readonly(?=/|$))?(?P<insiders>/insiders(?=/|$))?"
_HEADERS = {header.lower(): flag for header, flag in catalog.HEADERS.items()}


def read_remote(url: Word, address: Address, headers: dict[str, Word]) -> Setup:
    setup = Setup(remote=True)
    _read_headers(setup, headers)
    start = url.text.index(address.path, url.text.index("://") + 3)
    _read_path(setup, url.part(start, start + len(address.path)))
    features_header = any(name.lower() == "x-mcp-features" for name in headers)
    if address.query:
        _read_query(setup, url.part(url.text.find("?") + 1), features_header)
    check_names(setup)
    return setup


def _read_headers(setup: Setup, headers: dict[str, Word]) -> None:
    first: dict[str, str] = {}
    for name, word in headers.items():
        flag = _HEADERS.get(name.lower())
        if name.lower() == "authorization":
            _read_authorization(setup, word)
        elif flag is None:
            if meant := option_meant(name):
                problem, right = f"The header `{name}` is ignored", HEADER_OF[meant]
                in_table = word.offset is None
                setup.misses(
                    meant, word, problem, f"Write `{right}`.", in_table, rename(word.keys, right) if in_table else None
                )
        elif first.setdefault(flag, name) != name:
            problem = f"`{name}` repeats `{first[flag]}`, and only the first counts"
            setup.slips.append(Slip("idle", word, problem, "Keep one of them.", on_key=True))
        elif catalog.FLAGS[flag].type == "bool":
            _read_boolean(setup, flag, name, word)
        elif (setting := list_setting(word)).items or not setting.known:
            setup.settings[flag] = setting


def _read_boolean(setup: Setup, flag: str, name: str, word: Word) -> None:
    value = word.text.strip().lower()
    setup.settings[flag] = Setting(word, value not in catalog.BOOLEANS["header_false"], known=not has_reference(value))
    if value in ("disabled", "disable", "none", "never", "null") or (value != "false" and near_miss(value, ["false"])):
        problem = f"The server reads `{value}` in `{name}` as true"
        setup.slips.append(Slip("idle", word, problem, "Write `false`, or remove the header."))


def _read_authorization(setup: Setup, word: Word) -> None:
    if scheme := re.match(r"(?i)(token|basic) ", word.text):
        where = word.part(*scheme.span(1))
        problem = f"The `{scheme[1]}` scheme is refused"
        setup.slips.append(Slip("fatal", where, problem, "Write `Bearer`.", guess=substitute(where, "Bearer")))


def _read_path(setup: Setup, path: Word) -> None:
    route = re.match(_ROUTE, path.text)
    assert route, "the server was recognised by this prefix"
    for option, flag in (("readonly", "--read-only"), ("insiders", "--insiders")):
        if route[option]:
            header = setup.settings.get(flag)
            if header and not header.on:
                problem = f"`/{option}` in the URL overrides `{HEADER_OF[flag]}`"
                setup.slips.append(Slip("idle", header.where, problem, "Remove one of them."))
            setup.settings[flag] = Setting(path)
    if route["toolset"]:
        _read_path_toolset(setup, path.part(*route.span("toolset")))
    rest = path.text[route.end() :]
    if has_reference(rest):
        setup.certain = False
    elif rest.strip("/"):
        _explain_dropped_path(setup, path, route)


def _read_path_toolset(setup: Setup, toolset: Word) -> None:
    if (header := setup.settings.get("--toolsets")) and setup.names("--toolsets") != {toolset.text}:
        problem = "The toolset in the URL replaces `X-MCP-Toolsets`"
        setup.slips.append(Slip("idle", header.where, problem, "Name all the toolsets in the header, and drop `/x/…`."))
    known = not has_reference(toolset.text)
    setup.settings["--toolsets"] = Setting(toolset, items=(toolset,) if known else (), known=known)


def _explain_dropped_path(setup: Setup, path: Word, route: re.Match[str]) -> None:
    """Routes match by prefix, so the rest of an unknown path is dropped without a word."""
    rest = path.part(route.end())
    segments = [segment for segment in rest.text.split("/") if segment][:20]
    meant = {option_meant(segment) for segment in segments}
    toolsets = [segment for segment in segments if segment in catalog.TOOLSETS]
    toolset = route["toolset"] or next(iter(toolsets), None)
    read_only = route["readonly"] or "--read-only" in meant
    right = "/mcp" + (f"/x/{toolset}" if toolset else "") + ("/readonly" if read_only else "")
    right += "/insiders" if route["insiders"] or "--insiders" in meant else ""
    problem = f"`{rest.text}` in the URL is ignored"
    advice = f"Write the path as `{right}`. Other options go in `X-MCP-*` headers."
    if lost := sorted(catalog.RESTRICTIONS & meant) or (["--toolsets"] if toolsets else []):
        setup.misses(lost[0], rest, problem, advice, guess=substitute(path, right) if read_only else None)
    else:
        setup.slips.append(Slip("idle", rest, problem, advice))


def _read_query(setup: Setup, query: Word, features_header: bool) -> None:
    for parameter in re.finditer(r"(?:^|(?<=&))([^&=]++)=?([^&#]*)", query.text):
        name = query.part(*parameter.span(1))
        if name.text == "features" and features_header:
            setup.slips.append(
                Slip("idle", name, "`X-MCP-Features` replaces `features` in the URL", "Keep one of them.")
            )
        elif name.text == "features":
            setup.settings["--features"] = list_setting(query.part(*parameter.span(2)))
        elif meant := option_meant(name.text):
            problem, advice = (
                f"`{name.text}` in the URL's query is ignored",
                f"Send the header `{HEADER_OF[meant]}`.",
            )
            setup.misses(meant, name, problem, advice)
