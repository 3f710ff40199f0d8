name: Packages

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # jpackage builds only for the platform that it runs on.
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      - name: Build the release
        env:
          VERSION: 3.10.3
        run: |
          curl -fsSL "https://archive.apache.org/dist/maven/maven-3/$VERSION/binaries/apache-maven-$VERSION-bin.tar.gz" | tar -xz -C "$HOME"
          "$HOME/apache-maven-$VERSION/bin/mvn" -B -DskipTests -Dquick package
      - run: dist/package-console.sh target/seckill-[0-9]*.tar.gz
      - uses: actions/upload-artifact@v7
        with:
          name: console-${{ matrix.os }}
          path: target/seckill-console-*
      - if: runner.os == 'Linux'
        uses: actions/upload-artifact@v7
        with:
          name: release
          path: target/seckill-[0-9]*.tar.gz
