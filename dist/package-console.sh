#!/usr/bin/env bash
# Packs the console and the simulator of a release with a Java runtime, for the platform that this runs on.
# Usage: dist/package-console.sh target/seckill-VERSION.tar.gz
set -euo pipefail

[[ $# -eq 1 && -f $1 && $1 == *.tar.gz ]] || {
  echo "Usage: $0 target/seckill-VERSION.tar.gz, which mvn package makes" >&2
  exit 2
}
cd "$(dirname -- "$1")"
release=$(basename -- "$1" .tar.gz)
version=${release#seckill-}
jdk=${JAVA_HOME:+$JAVA_HOME/bin/}
work=$(mktemp -d console.XXXXXX)
trap 'rm -rf "$work"' EXIT
tar -xzf "$release.tar.gz" -C "$work"

# On every platform this lands beside $APPDIR. The simulator stays off the console's class path: their libraries differ.
mkdir "$work/Resources"
mv "$work/$release"/{lib/load-sim,LICENSE,THIRD-PARTY-NOTICES.txt} "$work/Resources"

modules=java.se,jdk.accessibility,jdk.charsets,jdk.jfr,jdk.localedata,jdk.management,jdk.naming.dns,jdk.net
modules+=,jdk.unsupported,jdk.zipfs
# The runtime keeps its java command, with which the console starts the simulator.
# shellcheck disable=SC2016 # The package's launcher expands $APPDIR.
"${jdk}jpackage" --type app-image --name Seckill --dest "$work/image" \
  --input "$work/$release/lib/console-fx" --main-jar "console-fx-$version.jar" --main-class io.seckill.console.Main \
  --app-content "$work/Resources" \
  --add-modules "$modules" --jlink-options '--no-header-files --no-man-pages --strip-java-debug-attributes' \
  --java-options '--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow' \
  --java-options '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC' \
  --java-options '-Dseckill.simulate.classpath=$APPDIR/../Resources/load-sim/*'

case $(uname) in
  Linux | Darwin)
    package=seckill-console-$version-$(uname | sed 's/Linux/linux/; s/Darwin/macos/')-$(uname -m).tar.gz
    tar -czf "$package" -C "$work/image" "$(ls "$work/image")"
    ;;
  *)
    package=seckill-console-$version-windows-$(uname -m).zip
    "${jdk}jar" --create --no-manifest --file "$package" -C "$work/image" Seckill
    ;;
esac
echo "$PWD/$package"
