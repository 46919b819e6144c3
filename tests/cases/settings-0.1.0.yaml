# As mcplint 0.1.0 left it: --add-ignores wrote the last three ignores.
version: 1
clients: [copilot-cli]
exclude: [old]
rules:
  unpinned: warning
  sudo: off
known-keys: [startupTimeout]
allow:
  hosts: ["*.example.com"]
  packages: ["@example/*"]
  images: [example/notes]
ignore:
  - rule: plain-http
    path: lab/**
    reason: Reached over the VPN only
  - rule: invalid-server
    path: app/.mcp.json
    server: b
    key: env.PORT
  - rule: not-allowed
    path: app/.mcp.json
    server: c
    key: args
  - rule: unpinned
    path: app/.mcp.json
    server: c
    key: args
