version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - rowserrcheck
    - sqlclosecheck
    - unconvert
    - usetesting
  settings:
    staticcheck:
      # QF1008 would drop the names of embedded fields, which often say what is meant.
      checks: [all, -QF1008, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022]
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        pure:
          list-mode: strict
          files:
            - "**/engine/decimal/**"
            - "**/engine/formula/**"
            - "**/engine/registry/**"
            - "**/engine/core/**"
            - "**/engine/table/**"
            - "**/engine/explain/**"
            - "**/engine/change/**"
            - "!$test"
          allow:
            - bytes$
            - cmp$
            - crypto/sha256$
            - encoding/binary$
            - encoding/hex$
            - errors$
            - fmt$
            - io$
            - iter$
            - math$
            - math/bits$
            - math/rand/v2$
            - slices$
            - sort$
            - strconv$
            - strings$
            - unicode
            - github.com/agnivade/levenshtein
            - github.com/go-json-experiment/json
            - example.com/tickless/engine/decimal
            - example.com/tickless/engine/formula
            - example.com/tickless/engine/registry
            - example.com/tickless/engine/core
        no-cue:
          files:
            - "**/engine/**"
            - "**/cmd/**"
            - "!$test"
          deny:
            - pkg: cuelang.org
              desc: only tools/contentc imports CUE
            - pkg: example.com/tickless/tools
              desc: the server links no tool
        downwards:
          files:
            - "**/engine/host/**"
            - "**/engine/account/**"
            - "!$test"
          deny:
            - pkg: example.com/tickless/engine/server
              desc: imports point down the layers
            - pkg: example.com/tickless/engine/store
              desc: a consumer declares the interface that a store implements
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
