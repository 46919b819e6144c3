# /// script
# dependencies = ["mcp>=2,<3"]
# ///
"""A home-made server. mcplint checks the `tools` of `../.mcp.json` against it, without running it."""

from mcp.server.mcpserver import MCPServer  # Called FastMCP before version 2 of the SDK.

mcp = MCPServer("shelf")
titles: dict[str, str] = {}


@mcp.tool()
def find_title(isbn: str) -> str | None:
    """Look a book up."""
    return titles.get(isbn)


@mcp.tool(name="list_titles")
async def everything() -> list[str]:
    """List every book."""
    return sorted(titles.values())


@mcp.tool()
def add_title(isbn: str, title: str) -> None:
    """Shelve a book."""
    titles[isbn] = title


if __name__ == "__main__":
    mcp.run()
