name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # A bare Debian, so that every run also checks that the launcher installs all else that it needs.
    container:
      image: debian:12
      options: --init --shm-size=1g
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates curl git
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - name: Install Maven, of which Debian's is too old
        env:
          VERSION: 3.10.3
        run: |
          curl -fsSL "https://archive.apache.org/dist/maven/maven-3/$VERSION/binaries/apache-maven-$VERSION-bin.tar.gz" | tar -xz -C /opt
          echo "/opt/apache-maven-$VERSION/bin" >>"$GITHUB_PATH"
      - run: bash .ci/run --all
