name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        java: [17, 25]
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # A bare Debian, so that every run also checks that the launcher installs all it needs.
    container:
      image: debian:12
      options: --init --shm-size=1g
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git maven
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
      - run: bash .ci/run
