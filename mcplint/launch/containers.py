"""The option grammar of `docker run` and `podman run`, which tells the image from the options' values."""

from mcplint.launch.meaning import Container, Option, Package
from mcplint.launch.options import skip_options
from mcplint.model import Word

_GLOBAL_VALUED = frozenset(
    {"-H", "--host", "-c", "--context", "--config", "-l", "--log-level", "--tlscacert", "--tlscert", "--tlskey"}
    | {"--connection", "--url", "--identity", "--root", "--runroot", "--runtime", "--storage-driver", "--namespace"}
)
# Every other long option takes a value.
_SWITCHES = frozenset(
    {"--detach", "--disable-content-trust", "--help", "--init", "--interactive", "--no-healthcheck", "--privileged"}
    | {"--oom-kill-disable", "--publish-all", "--quiet", "--read-only", "--rm", "--sig-proxy", "--tty"}
    | {"--use-api-socket", "--env-host", "--http-proxy", "--no-hosts", "--no-hostname", "--passwd", "--replace"}
    | {"--read-only-tmpfs", "--rmi", "--rootfs", "--tls-verify", "--unsetenv-all"}
)
_SHORT = {
    "a": "--attach",
    "c": "--cpu-shares",
    "d": "--detach",
    "e": "--env",
    "h": "--hostname",
    "i": "--interactive",
    "l": "--label",
    "m": "--memory",
    "p": "--publish",
    "P": "--publish-all",
    "q": "--quiet",
    "t": "--tty",
    "u": "--user",
    "v": "--volume",
    "w": "--workdir",
}


def read_container(arguments: list[Word]) -> Container | None:
    """The container of a `run` or an `exec`. An `exec` names no image."""
    at = skip_options(arguments, _GLOBAL_VALUED)
    at += at < len(arguments) and arguments[at].text == "container"
    if at == len(arguments) or arguments[at].text not in ("run", "exec"):
        return None
    verb, options = arguments[at], []
    at += 1
    while at < len(arguments) and arguments[at].text.startswith("-"):
        word = arguments[at]
        at += 1
        if word.text == "--":
            break
        options += _options_in(word)
        awaits_value = options and options[-1].word is word and options[-1].name not in _SWITCHES
        if awaits_value and options[-1].value is None and at < len(arguments):
            options[-1] = options[-1]._replace(value=arguments[at])
            at += 1
    named_image = at < len(arguments) and verb.text == "run"
    return Container(verb, options, _image(arguments[at]) if named_image else None, arguments[at + 1 :])


def _options_in(word: Word) -> list[Option]:
    text = word.text
    if text.startswith("--"):
        name = text.replace(" ", "=", 1).partition("=")[0]
        return [Option(name, word, word.part(len(name) + 1) if name != text else None)]
    options = []
    for index, letter in enumerate(text[1:20], 2):
        name = _SHORT.get(letter, f"-{letter}")
        if name in _SWITCHES and text[index : index + 1] != "=":
            options.append(Option(name, word, None))
        else:
            value = word.part(index + (text[index : index + 1] == "=")) if text[index:] else None
            return [*options, Option(name, word, value)]
    return options


def _image(word: Word) -> Package:
    reference, _, digest = word.text.partition("@")
    name, colon, tag = reference.rpartition(":")
    if "${" in reference:
        name, colon, tag = reference.partition(":$")
        tag = f"${tag}"
    if not colon or "/" in tag:
        name, tag = reference, ""
    return Package("image", name, f"{tag}@{digest}".strip("@") or None, word)
