"""How this system finds a variable and a program, and starts one."""

import os
import re
import shutil
from collections import UserDict
from collections.abc import Mapping

IS_WINDOWS = os.name == "nt"
_USUAL_ENDINGS = ".COM;.EXE;.BAT;.CMD"


class Variables(UserDict[str, str]):
    """On Windows, `Path` and `PATH` are one."""

    def __setitem__(self, name: str, value: str) -> None:
        self.data[_stored(name)] = value

    def __getitem__(self, name: str) -> str:
        return self.data[_stored(name)]

    def __contains__(self, name: object) -> bool:
        return _stored(str(name)) in self.data


def _stored(name: str) -> str:
    return name.upper() if IS_WINDOWS else name


def which(program: str, cwd: str, variables: Mapping[str, str], mode: int = os.X_OK) -> str | None:
    """As from a process with this working directory and these variables."""
    if "\0" in program:
        return None
    folders = [os.path.join(cwd, folder.strip('"')) for folder in os.get_exec_path(variables)]
    if os.path.dirname(program):
        folders = [cwd]
    if not IS_WINDOWS:
        return next(filter(None, (shutil.which(os.path.join(each, program), mode) for each in folders)), None)
    # Node.js installs a shell script `npx` beside `npx.cmd`, and some versions of `shutil.which` take that.
    endings = variables.get("PATHEXT", _USUAL_ENDINGS).lower().split(";")
    names = [program + ending for ending in endings if ending]
    if os.path.splitext(program)[1].lower() in filter(None, endings) or mode == os.F_OK:
        names.insert(0, program)
    candidates = (os.path.normpath(os.path.join(folder, name)) for folder in [cwd, *folders] for name in names)
    return next(filter(os.path.isfile, candidates), None)


def command_for(argv: list[str]) -> list[str] | str:
    """A batch file is run by `cmd`, which would act on an `&` or a `%` in an argument. A string is for that shell."""
    if not IS_WINDOWS or not argv[0].lower().endswith((".cmd", ".bat")):
        return argv
    program, *arguments = argv
    return " ".join([f'"{program}"', *map(_for_a_batch_file, arguments)])


def _for_a_batch_file(argument: str) -> str:
    """In quotes for when the file passes it on, and all of that escaped for the shell that starts the file."""
    inner = re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", argument)
    return re.sub(r'[()%!^"<>&|]', r"^\g<0>", f'"{inner}"')
