"""What several descriptions need in order to find and read a client's own files."""

from mcplint.clients.description import Hold, Places
from mcplint.model import KeyPath
from mcplint.workspace import paths


def project_in(places: Places, path: str, directory: str) -> KeyPath:
    """Where a file's `projects` has a directory's record."""
    projects = places.read(path, ("projects",))
    return "projects", paths.spelling_in(projects if isinstance(projects, dict) else (), directory)


def names_at(places: Places, path: str, keys: KeyPath, takes_text: bool = False) -> list[str]:
    value = places.read(path, keys)
    if takes_text and isinstance(value, str):
        return [value]
    if not isinstance(value, list):
        return []
    return [name for name in value if isinstance(name, str)]


def leaves_its_folder(pointer: str) -> bool:
    return pointer.startswith("/") or ".." in pointer.split("/")


def extension_files(path: str) -> list[str]:
    """Where VS Code keeps a file of an extension's: on Linux, macOS and Windows."""
    homes = ("~/.config", "~/Library/Application Support", "~/AppData/Roaming")
    return [f"{home}/Code/User/globalStorage/{path}" for home in homes]


def untrusted(program: str) -> Hold:
    return Hold("untrusted", "The folder is not trusted", f"Start `{program}` here once, and say that you trust it.")
