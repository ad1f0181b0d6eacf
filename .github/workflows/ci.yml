name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.os }}, Vitest ${{ matrix.vitest }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
        vitest: [4, 5]
        include:
          - vitest: 4
            node: 20
          - vitest: 5
            node: 24
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: npm run setup
      - run: npm run lint
      - run: npm run typecheck
      - name: Install the packed tarball with this Vitest
        run: node test/support/install-tarball.mjs "$RUNNER_TEMP/installed" ${{ matrix.vitest }}
      - run: npx vitest run
        env:
          TESTSCRIPT_INSTALL: ${{ runner.temp }}/installed

  # Most tests need a Unix shell, so Windows runs those that were written for every system.
  windows:
    name: windows-latest, Vitest ${{ matrix.vitest }}
    runs-on: windows-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - vitest: 4
            node: 20
          - vitest: 5
            node: 24
    defaults:
      run:
        shell: bash
    env:
      npm_config_script_shell: C:\Program Files\Git\bin\bash.exe
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: npm run setup
      - name: Install the packed tarball with this Vitest
        run: node test/support/install-tarball.mjs "$RUNNER_TEMP/installed" ${{ matrix.vitest }}
      - run: npx vitest run --project portable
        env:
          TESTSCRIPT_INSTALL: ${{ runner.temp }}/installed
