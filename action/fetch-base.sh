#!/usr/bin/env bash
# Outputs the commit that a pull request is compared with, fetching it if need be. No output means that it failed.
set -uo pipefail
export GIT_TERMINAL_PROMPT=0

# A merge commit's first parent is the base as it was merged, which can be newer than the event's.
base=$EVENT_BASE
parents=$(git cat-file commit HEAD 2>/dev/null | sed -n '/^$/q; s/^parent //p')
if [ -n "$EVENT_HEAD" ] && [ "$(sed -n 2p <<<"$parents")" = "$EVENT_HEAD" ]; then
  base=$(sed -n 1p <<<"$parents")
fi

fetch() {
  local depth=
  [ "$(git rev-parse --is-shallow-repository)" = true ] && depth=--depth=1
  git fetch --quiet --no-tags --no-recurse-submodules $depth -- origin "$base"
}

# A private repository that was checked out without its credentials needs the token.
fetch_with_token() {
  GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="http.$GITHUB_SERVER_URL/.extraheader" \
    GIT_CONFIG_VALUE_0="Authorization: Basic $(printf 'x-access-token:%s' "$TOKEN" | base64 | tr -d '\n')" fetch
}

if git cat-file -e "$base^{commit}" 2>/dev/null || fetch 2>/dev/null || fetch_with_token; then
  echo "commit=$base" >>"$GITHUB_OUTPUT"
fi
