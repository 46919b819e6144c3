#!/usr/bin/env bash
# Installs Windows Python, with the tests' dependencies and a Wine prefix, into the folder $1.
# Needs micromamba, uv, wine and binutils-mingw-w64-x86-64.
set -euo pipefail
python=$1/python

[ -d "$python" ] || micromamba create --quiet --yes --platform win-64 --prefix "$python" --channel conda-forge python=3.12
uv pip install --quiet --python-platform windows --python-version 3.12 --target "$python/Lib/site-packages" \
  --requirements pyproject.toml --extra test

# Wine 8 aborts in Python's WMI queries, which Python can do without.
rm -f "$python/DLLs/_wmi.pyd"
# It also lacks the function from which Rust's libraries take random bytes, but has an older one that does the same.
printf 'LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$1/random.def"
x86_64-w64-mingw32-ld --shared --entry 0 --output "$python/bcryptprimitives.dll" "$1/random.def"

WINEPREFIX=$1/prefix WINEDEBUG=-all wine winecfg -v win10 2>&1 | cat
