version: "2"
run:
  timeout: 15m
linters:
  # govet runs by itself, as `make vet`.
  default: none
  enable: [errcheck, ineffassign, staticcheck, unused, misspell]
  settings:
    misspell:
      ignore-rules: [cancelled]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
