# The tests on real machines of each kind that neonforth is built for. docs/platforms.md says what has been run so far.
name: test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: linux/amd64, runner: ubuntu-24.04 }
          - { target: linux/arm64, runner: ubuntu-24.04-arm }
          - { target: darwin/amd64, runner: macos-15-intel }
          - { target: darwin/arm64, runner: macos-15 }
          - { target: windows/amd64, runner: windows-2025 }
          - { target: windows/arm64, runner: windows-11-arm }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - name: Go builds for this machine, and not for an emulated one
        env:
          TARGET: ${{ matrix.target }}
        run: test "$(go env GOOS)/$(go env GOARCH)" = "$TARGET"
      # The tests leave out an engine that cannot start, so this step insists on it.
      - name: The native engine runs
        run: |
          go run ./cmd/neonforth --engine native --cell 32 --example hanoi --frames out
          go run ./cmd/neonforth --engine native --cell 64 --example hanoi --frames out
      - name: The tests, on both engines
        run: go test ./...
