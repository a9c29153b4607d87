version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - exptostd
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - intrange
    - makezero
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # Messages to a terminal have nowhere to report their own failure.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
