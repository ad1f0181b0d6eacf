name: Oldest and newest Vitest

# The pool rests on an experimental API, so a release of Vitest can break it with no change here.
on:
  schedule:
    - cron: '17 5 * * 1'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    name: Vitest ${{ matrix.vitest }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        vitest: [4.1.1, 5.0.0, latest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm run setup
      - name: Install the packed tarball with this Vitest
        run: node test/support/install-tarball.mjs "$RUNNER_TEMP/installed" ${{ matrix.vitest }}
      - run: npx vitest run --project '!unit'
        env:
          TESTSCRIPT_INSTALL: ${{ runner.temp }}/installed
