version: "2"
run:
  timeout: 15m
linters:
  # govet runs by itself, as `make vet`.
  default: none
  enable: [errcheck, ineffassign, staticcheck, unused, misspell]
  settings:
    errcheck:
      # A bufio.Writer keeps its first error for Flush.
      exclude-functions: [(*bufio.Writer).Write, (*bufio.Writer).WriteByte, (*bufio.Writer).WriteString]
    staticcheck:
      # The quick fixes are matters of taste, and a server must know its deprecated fields.
      checks: [SA*, S1*, -SA1019]
    misspell:
      ignore-rules: [cancelled]
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
