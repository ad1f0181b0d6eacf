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
