"""The GitHub MCP Server. Only this module is loaded until the server is seen."""

import re
from typing import TYPE_CHECKING

from mcplint.clients.server import Connection
from mcplint.launch import Launch
from mcplint.launch.addresses import parse_address

if TYPE_CHECKING:
    from mcplint.servers.github.setup import Setup

_IMAGE = "ghcr.io/github/github-mcp-server"
_BINARY = "github-mcp-server"
_HOSTS = r"api(?:\.(?:individual|business|enterprise))?\.githubcopilot\.com|copilot-api\.[^.]+\.ghe\.com"


def github_setup(connection: Connection, launch: Launch) -> "Setup | None":
    """How the entry sets the server up, or None if it is another server. The entry's name says nothing."""
    if "copilot" in connection.text.lower():
        for url in launch.addresses(connection):
            address = parse_address(url.text)
            if address and re.fullmatch(_HOSTS, address.host) and re.match(r"/mcp(?:/|$)", address.path):
                from mcplint.servers.github.remote import read_remote

                return read_remote(url, address, connection.headers if connection.url else launch.bridged_headers)
    if _BINARY in connection.text.lower():
        image = launch.container and launch.container.image
        if launch.program == _BINARY or (image and image.name.lower() == _IMAGE):
            from mcplint.servers.github.local import read_local

            return read_local(launch)
    return None
