# For a game's repository, as .github/workflows/game.yml.
#
# The game is in game/. To release it, run `contentc build game -o registry.json`,
# commit that file, and tag the commit with a name that starts with v.
#
# Set two repository variables: TICKLESS_ARCHIVE, the address of the linux_amd64
# archive that your servers run, and TICKLESS_SHA256, its sum from checksums.txt.
name: Game

on: [push, pull_request]

permissions:
  contents: read

defaults:
  run:
    shell: bash # with pipefail

jobs:
  game:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # for the tags

      - name: Install contentc
        env:
          ARCHIVE: ${{ vars.TICKLESS_ARCHIVE }}
          SHA256: ${{ vars.TICKLESS_SHA256 }}
        run: |
          mkdir "$RUNNER_TEMP/tickless" && cd "$RUNNER_TEMP/tickless"
          curl --fail --silent --show-error --location "${ARCHIVE:?set TICKLESS_ARCHIVE}" -o archive.tar.gz
          echo "${SHA256:?set TICKLESS_SHA256}  archive.tar.gz" | sha256sum --check
          tar -xzf archive.tar.gz --strip-components 1
          pwd >>"$GITHUB_PATH"

      - name: Check
        run: contentc check game --github

      - name: Test
        run: contentc test game

      - name: Compare with the released registry
        run: |
          # A tag on this very commit is the release in question, not the one before it.
          # Without the suffix setting, git would put v1.0.0-rc1 after v1.0.0.
          released=$(git -c versionsort.suffix=- tag --list 'v*' --merged HEAD --no-contains HEAD --sort=-version:refname | sed -n 1p)
          if [ -z "$released" ]; then
            echo "Nothing has been released before."
            exit
          fi
          git show "$released:registry.json" >"$RUNNER_TEMP/released.json"
          contentc diff "$RUNNER_TEMP/released.json" game --markdown | tee -a "$GITHUB_STEP_SUMMARY"

      - name: Check that a release holds its own registry
        if: startsWith(github.ref, 'refs/tags/v')
        run: |
          contentc build game -o "$RUNNER_TEMP/built.json"
          cmp "$RUNNER_TEMP/built.json" registry.json
