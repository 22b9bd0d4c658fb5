version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errname
    - errorlint
    - exhaustive
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - thelper
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 30
    misspell:
      locale: UK
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      # Messages begin with the name of an argument, such as ROWS.
      checks: [all, -ST1005]
    # Imports run one way: main to ui to the games and logs.
    depguard:
      rules:
        connectn:
          files: ["**/connectn/**", "!**/ui/**"]
          deny:
            - { pkg: dropline/ui, desc: imports run from ui to the games }
            - { pkg: dropline/logs, desc: the games know nothing of files }
            - { pkg: dropline/linesweeper, desc: the games know nothing of each other }
            - { pkg: github.com/charmbracelet/lipgloss, desc: styling belongs to ui }
        linesweeper:
          files: ["**/linesweeper/**", "!**/ui/**"]
          deny:
            - { pkg: dropline/ui, desc: imports run from ui to the games }
            - { pkg: dropline/logs, desc: the games know nothing of files }
            - { pkg: dropline/connectn, desc: the games know nothing of each other }
            - { pkg: github.com/charmbracelet/lipgloss, desc: styling belongs to ui }
        rules-and-search:
          files: ["**/connectn/board/**", "**/connectn/solver/**", "**/connectn/engine/**", "**/connectn/{coach,judge,internal,notation,puzzle,train}/**", "**/linesweeper/{odds,coach,puzzle,internal}/**"]
          deny:
            - { pkg: github.com/charmbracelet, desc: rules and search need no terminal }
            - { pkg: dropline/connectn$, desc: the model imports the rules }
            - { pkg: dropline/linesweeper$, desc: the coach sees only what the player sees }
        logs:
          files: ["**/logs/*.go", "**/logs/records/**"]
          deny:
            - { pkg: dropline/ui, desc: imports run from ui to logs }
            - { pkg: dropline/connectn, desc: logs stores text and numbers and knows no rules }
            - { pkg: dropline/linesweeper, desc: logs stores text and numbers and knows no rules }
            - { pkg: github.com/charmbracelet, desc: logs needs no terminal }
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [dropline]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
