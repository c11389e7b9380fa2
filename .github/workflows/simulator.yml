# The suite on a machine with no GPU, in shards, and the project's own checks.
name: simulator
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # ci/matrix makes a Debian root, and enters it with bubblewrap.
      options: --privileged
    timeout-minutes: 60
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git bzip2
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE" && .ci/run

  shard:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v4
      - run: ci/conform --target sim --arch gfx1030 --shard ${{ matrix.shard }}/2
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: build/results/results.json

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
      - run: ci/install tools
      - run: cmake --preset gpu -DHIPCTS_BUILD_SUITE=OFF && cmake --build build
      - run: build/bin/hipcts-run merge shard-*/results.json --out results
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results
          path: results
