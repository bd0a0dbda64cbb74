version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - exhaustive
    - gocritic
    - misspell
    - nolintlint
    - revive
    - rowserrcheck
    - sqlclosecheck
    - unconvert
    - usetesting
  settings:
    exhaustive:
      default-signifies-exhaustive: true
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
            - "**/engine/registry/**"
            - "**/engine/core/**"
            - "**/internal/rules/**"
            - "!$test"
          allow:
            - bytes$
            - cmp$
            - crypto/sha256$
            - encoding/binary$
            - encoding/hex$
            - errors$
            - fmt$
            - hash/crc32$
            - hash/maphash$ # A view only compares such sums with each other.
            - io$
            - iter$
            - maps$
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
            - example.com/tickless/
        no-cue:
          files: ["$all", "!**/internal/design/**", "!**/tools/contentc/**", "!$test"]
          deny: [{ pkg: cuelang.org, desc: only the designer's tool imports CUE }]
        # The layers of docs/architecture.md, from the bottom. Each may import itself and those before it.
        numbers:
          files: ["${config-path}/engine/decimal/**", "!$test"]
          list-mode: lax
          deny: &module [{ pkg: example.com/tickless/, desc: imports point down the layers }]
          allow:
            - example.com/tickless/engine/decimal
        formulas:
          files: ["${config-path}/internal/rules/spelling/**", "${config-path}/internal/rules/formula/**", "${config-path}/internal/rules/unpack/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - example.com/tickless/engine/decimal
            - example.com/tickless/internal/rules/spelling
            - example.com/tickless/internal/rules/formula
            - example.com/tickless/internal/rules/unpack
        registry:
          files: ["${config-path}/engine/registry/**", "${config-path}/internal/rules/linking/**", "${config-path}/internal/rules/tabledef/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - example.com/tickless/engine/decimal
            - example.com/tickless/internal/rules/spelling
            - example.com/tickless/internal/rules/formula
            - example.com/tickless/internal/rules/unpack
            - example.com/tickless/internal/rules/linking
            - example.com/tickless/internal/rules/tabledef
            - example.com/tickless/engine/registry
        core:
          files: ["${config-path}/engine/core/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - example.com/tickless/engine/decimal
            - example.com/tickless/internal/rules/spelling
            - example.com/tickless/internal/rules/formula
            - example.com/tickless/internal/rules/unpack
            - example.com/tickless/internal/rules/linking
            - example.com/tickless/internal/rules/tabledef
            - example.com/tickless/engine/registry
            - example.com/tickless/engine/core
        rules:
          files: ["${config-path}/internal/rules/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - example.com/tickless/engine/decimal
            - example.com/tickless/engine/registry
            - example.com/tickless/engine/core
            - example.com/tickless/internal/rules
        records:
          files: ["${config-path}/engine/record/**", "${config-path}/internal/clock/**", "${config-path}/internal/version/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - example.com/tickless/engine/decimal
            - example.com/tickless/engine/registry
            - example.com/tickless/engine/core
            - example.com/tickless/internal/rules
            - example.com/tickless/engine/record
            - example.com/tickless/internal/clock
            - example.com/tickless/internal/version
        history:
          files: ["${config-path}/engine/journal/**", "${config-path}/internal/history/**", "${config-path}/engine/store/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - example.com/tickless/engine/decimal
            - example.com/tickless/engine/registry
            - example.com/tickless/engine/core
            - example.com/tickless/internal/rules
            - example.com/tickless/engine/record
            - example.com/tickless/internal/clock
            - example.com/tickless/internal/version
            - example.com/tickless/engine/journal
            - example.com/tickless/internal/history
            - example.com/tickless/engine/store
        live:
          files: ["${config-path}/engine/account/**", "${config-path}/engine/host/**", "${config-path}/internal/live/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - example.com/tickless/engine/decimal
            - example.com/tickless/engine/registry
            - example.com/tickless/engine/core
            - example.com/tickless/internal/rules
            - example.com/tickless/engine/record
            - example.com/tickless/internal/clock
            - example.com/tickless/internal/version
            - example.com/tickless/engine/journal
            - example.com/tickless/internal/history
            - example.com/tickless/engine/store
            - example.com/tickless/engine/account
            - example.com/tickless/engine/host
            - example.com/tickless/internal/live
        operate:
          files: ["${config-path}/engine/admin/**", "${config-path}/internal/operate/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - example.com/tickless/engine/decimal
            - example.com/tickless/engine/registry
            - example.com/tickless/engine/core
            - example.com/tickless/internal/rules
            - example.com/tickless/engine/record
            - example.com/tickless/internal/clock
            - example.com/tickless/internal/version
            - example.com/tickless/engine/journal
            - example.com/tickless/internal/history
            - example.com/tickless/engine/store
            - example.com/tickless/engine/account
            - example.com/tickless/engine/host
            - example.com/tickless/internal/live
            - example.com/tickless/engine/admin
            - example.com/tickless/internal/operate
        net:
          files: ["${config-path}/engine/server/**", "${config-path}/engine/console/**", "${config-path}/engine/metrics/**", "${config-path}/internal/net/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - example.com/tickless/engine/decimal
            - example.com/tickless/engine/registry
            - example.com/tickless/engine/core
            - example.com/tickless/internal/rules
            - example.com/tickless/engine/record
            - example.com/tickless/internal/clock
            - example.com/tickless/internal/version
            - example.com/tickless/engine/journal
            - example.com/tickless/internal/history
            - example.com/tickless/engine/store
            - example.com/tickless/engine/account
            - example.com/tickless/engine/host
            - example.com/tickless/internal/live
            - example.com/tickless/engine/admin
            - example.com/tickless/internal/operate
            - example.com/tickless/engine/server
            - example.com/tickless/engine/console
            - example.com/tickless/engine/metrics
            - example.com/tickless/internal/net
        programs:
          files: ["${config-path}/cmd/**", "${config-path}/client/**", "${config-path}/content/**", "${config-path}/examples/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - example.com/tickless/engine/decimal
            - example.com/tickless/engine/registry
            - example.com/tickless/engine/core
            - example.com/tickless/internal/rules
            - example.com/tickless/engine/record
            - example.com/tickless/internal/clock
            - example.com/tickless/internal/version
            - example.com/tickless/engine/journal
            - example.com/tickless/internal/history
            - example.com/tickless/engine/store
            - example.com/tickless/engine/account
            - example.com/tickless/engine/host
            - example.com/tickless/internal/live
            - example.com/tickless/engine/admin
            - example.com/tickless/internal/operate
            - example.com/tickless/engine/server
            - example.com/tickless/engine/console
            - example.com/tickless/engine/metrics
            - example.com/tickless/internal/net
            - example.com/tickless/cmd
            - example.com/tickless/client
            - example.com/tickless/content
            - example.com/tickless/examples
        design:
          files: ["${config-path}/internal/design/**", "${config-path}/tools/contentc/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - example.com/tickless/engine/decimal
            - example.com/tickless/engine/registry
            - example.com/tickless/engine/core
            - example.com/tickless/internal/rules
            - example.com/tickless/engine/record
            - example.com/tickless/internal/clock
            - example.com/tickless/internal/version
            - example.com/tickless/engine/journal
            - example.com/tickless/internal/history
            - example.com/tickless/engine/store
            - example.com/tickless/engine/account
            - example.com/tickless/engine/host
            - example.com/tickless/internal/live
            - example.com/tickless/engine/admin
            - example.com/tickless/internal/operate
            - example.com/tickless/engine/server
            - example.com/tickless/engine/console
            - example.com/tickless/engine/metrics
            - example.com/tickless/internal/net
            - example.com/tickless/cmd
            - example.com/tickless/client
            - example.com/tickless/content
            - example.com/tickless/examples
            - example.com/tickless/internal/design
            - example.com/tickless/tools/contentc
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
