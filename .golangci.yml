version: "2"
run:
  timeout: 15m
linters:
  # govet runs by itself, as `make vet`.
  default: none
  enable: [depguard, errcheck, ineffassign, staticcheck, unused, misspell]
  settings:
    depguard:
      # The layers, lowest first: base; sim's small public packages; load; cluster; engine; script; analysis;
      # output; run; search; sim and sim/cli; dev. Each rule names a layer, and the code that may not import it.
      rules:
        load:
          files: ["!$test", "**/sim/{check,fault,program,scenario,trace}/*.go", "**/sim/internal/base/**"]
          deny:
            - {pkg: github.com/reconsim/reconsim/sim/internal/load, desc: it is in a higher layer}
        cluster:
          files: ["!$test", "**/sim/{check,fault,program,scenario,trace}/*.go", "**/sim/internal/{base,load}/**"]
          deny:
            - {pkg: github.com/reconsim/reconsim/sim/internal/cluster, desc: it is in a higher layer}
        engine:
          files: ["!$test", "**/sim/{check,fault,program,scenario,trace}/*.go", "**/sim/internal/{base,load,cluster}/**"]
          deny:
            - {pkg: github.com/reconsim/reconsim/sim/internal/engine, desc: it is in a higher layer}
        script:
          files: ["!$test", "**/sim/{check,fault,program,scenario,trace}/*.go", "**/sim/internal/{base,load,cluster,engine}/**"]
          deny:
            - {pkg: github.com/reconsim/reconsim/sim/internal/script, desc: it is in a higher layer}
        analysis:
          files: ["!$test", "**/sim/{check,fault,program,scenario,trace}/*.go", "**/sim/internal/{base,load,cluster,engine,script}/**"]
          deny:
            - {pkg: github.com/reconsim/reconsim/sim/internal/analysis, desc: it is in a higher layer}
        output:
          files: ["!$test", "**/sim/{check,fault,program,scenario,trace}/*.go", "**/sim/internal/{base,load,cluster,engine,script,analysis}/**"]
          deny:
            - {pkg: github.com/reconsim/reconsim/sim/internal/output, desc: it is in a higher layer}
        run:
          files: ["!$test", "**/sim/{check,fault,program,scenario,trace}/*.go", "**/sim/internal/{base,load,cluster,engine,script,analysis,output}/**"]
          deny:
            - {pkg: github.com/reconsim/reconsim/sim/internal/run, desc: it is in a higher layer}
        search:
          files: ["!$test", "**/sim/{check,fault,program,scenario,trace}/*.go", "**/sim/internal/{base,load,cluster,engine,script,analysis,output,run}/**"]
          deny:
            - {pkg: github.com/reconsim/reconsim/sim/internal/search, desc: it is in a higher layer}
        sim:
          files: ["!$test", "**/sim/{check,fault,program,scenario,trace}/*.go", "**/sim/internal/{base,load,cluster,engine,script,analysis,output,run,search}/**"]
          deny:
            - {pkg: github.com/reconsim/reconsim/sim$, desc: it is in a higher layer}
            - {pkg: github.com/reconsim/reconsim/sim/cli, desc: it is in a higher layer}
        dev:
          files: ["!$test", "**/sim/**", "!**/sim/internal/dev/**"]
          deny:
            - {pkg: github.com/reconsim/reconsim/sim/internal/dev, desc: it is in a higher layer}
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
