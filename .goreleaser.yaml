# Builds the archives into dist/. docs/releasing.md has the commands.
version: 2
project_name: tickless

before:
  hooks:
    - bash .ci/licenses
    # contentc embeds the WebAssembly of exported games.
    - go generate ./tools/contentc/...

builds:
  - &program
    id: tickless
    main: ./cmd/tickless
    binary: tickless
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    # --version prints what -buildvcs records.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *program
    id: contentc
    main: ./tools/contentc
    binary: contentc

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files: [README.md, CHANGELOG.md, THIRD_PARTY_LICENSES.txt, docs/*.md, docs/*.png, examples/**/*, content/**/*]

checksum:
  name_template: checksums.txt

changelog:
  disable: true

release:
  disable: true
