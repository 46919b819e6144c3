- id: mcplint
  name: mcplint
  description: Check what each MCP client will really load, and keep credentials out of git.
  entry: mcplint --force-exclude
  language: python
  files: &configs |
    (?x)(^|/)(
      \.mcp\.json
      | \.(github|github/copilot|copilot|claude|vscode|cursor|gemini|roo|kiro/settings)/mcp\.json
      | mcp[-_]config\.json
      | \.github/agents/[^/]*\.md
      | \.claude/settings(\.local)?\.json
      | \.(gemini|zed)/settings\.json
      | \.codex/config\.toml
      | opencode\.jsonc?
      | \.?devcontainer\.json
      | [^/]*\.code-workspace
      | claude_desktop_config\.json
      | cline_mcp_settings\.json
    )$
  types: []
  types_or: [file, symlink]
  require_serial: true
  verbose: true

- id: mcplint-fix
  name: mcplint --fix
  description: Like mcplint, and applies the fixes that have one possible meaning.
  entry: mcplint --force-exclude --fix
  language: python
  files: *configs
  types: []
  types_or: [file, symlink]
  require_serial: true
  verbose: true
