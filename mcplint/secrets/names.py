"""Whether a key, flag, header or parameter is one that holds a credential."""

import re
from functools import lru_cache
from typing import Literal

Sensitivity = Literal["password", "secret", "token"]

SENSITIVE_HINT = re.compile("key|token|secret|pa[st]|pw|auth|bearer|cred|jwt|cookie|session|sig")
"""Every sensitive name holds one of these, in lower case."""

_PASSWORDS = ("password", "passwd", "passphrase")
_TOKEN_ENDINGS = ("token", "apikey", "accesskey", "secretkey", "privatekey", "authkey", "accountkey")
_TOKEN_WORDS = frozenset(
    {"key", "pat", "auth", "authorization", "authentication", "bearer", "credential", "credentials", "creds", "jwt"}
    | {"cookie", "cookies", "session", "sessionid", "sig", "signature", "keys", "tokens"}
)
# After the sensitive word, these say that the value is about a credential: TOKEN_URL, --key-file.
_ABOUT = frozenset(
    {"id", "ids", "name", "names", "url", "uri", "endpoint", "host", "server", "domain", "port", "file", "path", "dir"}
    | {"directory", "folder", "location", "store", "storage", "cache", "env", "var", "variable", "ref", "arn", "type"}
    | {"mode", "method", "scheme", "provider", "strategy", "source", "format", "header", "prefix", "field", "param"}
    | {"limit", "count", "max", "length", "size", "budget", "ttl", "timeout", "expiry", "expires", "lifetime", "scope"}
    | {"scopes", "audience", "issuer", "user", "username", "email", "client", "tenant", "region", "enabled", "required"}
    | {"disabled", "command", "cmd", "helper", "stdin", "version", "algorithm", "alg", "policy", "vault", "address"}
    | {"authority", "realm", "contract", "mint", "symbol"}
    | {"fingerprint", "thumbprint", "digest", "sha256", "checksum", "manager", "backend", "prompt", "hint", "pattern"}
)
_NOT_SECRET_KEYS = frozenset(
    {"public", "pub", "publishable", "anon", "site", "project", "space", "issue", "board", "repo", "team", "org"}
    | {"organization", "cache", "sort", "partition", "routing", "idempotency", "object", "s3", "kms", "host", "gpg"}
    | {"foreign", "row", "config", "flag", "file", "component", "dataset", "model", "memory", "state"}
)
_VARIANTS = frozenset({"prod", "production", "staging", "dev", "test", "local", "plain", "raw", "value", "ro", "rw"})
_SWITCHES = frozenset({"no", "use", "enable", "disable", "skip", "allow", "require", "with", "without", "show", "max"})


@lru_cache(maxsize=4096)
def sensitivity(name: str) -> Sensitivity | None:
    if not SENSITIVE_HINT.search(name.lower()):
        return None
    words = [word.lower() for word in re.findall(r"[A-Z][a-z0-9]+|[A-Z0-9]+(?![a-z])|[a-z0-9]+", name[-100:])]
    if not words or words[0] in _SWITCHES or name in ("PWD", "OLDPWD"):
        return None
    for index in reversed(range(len(words))):
        word = words[index].rstrip("0123456789")
        if word in _ABOUT or words[index] in _ABOUT:
            return None
        if word.endswith(_PASSWORDS) or word in ("pass", "pwd", "pw"):
            # In PASSWORD_STRENGTH the word only qualifies another, so a plain word as the value is no evidence.
            return (
                "password"
                if _VARIANTS.issuperset(each for each in words[index + 1 :] if not each.isdigit())
                else "token"
            )
        if word.endswith("secret"):
            return "secret"
        if word in _TOKEN_WORDS or word.endswith(_TOKEN_ENDINGS):
            before = set(words[:index])
            public = {"public", "publishable", "anon"} & before or _NOT_SECRET_KEYS.intersection(
                words[index - 1 : index]
            )
            if (public and word.startswith("key")) or (word == "session" and index + 1 < len(words)):
                return None
            return "secret" if "secret" in before else "token"
    return None
