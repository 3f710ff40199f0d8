# shellcheck shell=bash disable=SC2034 # The launcher reads what is set here.
# Part of the launcher: builds a module unless its sources are as they were at an earlier build.
#
# Each build happens in a fresh copy of the main sources and is never changed afterwards. So neither a later build nor
# `mvn verify` takes classes away from a running server, and a deleted source file leaves nothing behind.

CLASS_PATH_FILE=target/class-path
builds=${root:?}/target/launcher
default_home=$root/.seckill

require_maven() {
  command -v mvn >/dev/null || die "Maven 3.10 or newer is needed to build Seckill. See https://maven.apache.org/install.html."
}

# use_module MODULE [MODULE_IT_USES...] sets $class_path.
use_module() {
  local module=$1 current built
  [[ -f $root/$module/pom.xml ]] || die "this checkout has no module $module."
  current=$builds/$module-$(fingerprint "$@")
  if [[ ! -f $current/$module/$CLASS_PATH_FILE ]]; then
    require_maven
    mkdir -p "$builds" 2>/dev/null || true
    [[ -w $builds ]] || die "cannot build, because $builds is not writable."
    say "building $module (the first build also downloads its libraries)"
    remove_unused_builds "$module"
    built=$(mktemp -d "$builds/$module.XXXXXX")
    chmod 755 "$built"
    compile "$@" || {
      rm -rf "$built"
      die "the build failed."
    }
    ln -sfn "$built" "$current"
  fi
  class_path=$(<"$current/$module/$CLASS_PATH_FILE")
}

inputs() {
  local module
  printf '%s\0' .mvn pom.xml ./*/pom.xml
  for module in "$@"; do
    printf '%s\0' "$module/src/main"
  done
}

fingerprint() (
  cd "$root" || exit
  local paths=() path
  while IFS= read -r -d '' path; do paths+=("$path"); done < <(inputs "$@")
  # A class path names absolute paths, so a moved checkout or another user's libraries need a new build.
  {
    printf '%s\n' "$root" "${HOME:-}"
    find "${paths[@]}" -type f -exec cksum {} + | LC_ALL=C sort
  } | cksum | tr ' ' -
)

compile() (
  local module=$1 maven_output
  cd "$root" && inputs "$@" | tar -cf - --null -T - | tar -xf - -C "$built" && cd "$built" || exit
  # As far as test-compile, with no tests to compile, so that Maven can resolve one module's use of another's fixtures.
  maven_output=$(mvn -B -q -Dquick -DskipTests -pl "$module" -am test-compile dependency:build-classpath \
    -DincludeScope=runtime -Dmdep.outputFile=target/libraries </dev/null 2>&1) || {
    printf '%s\n' "${maven_output//"$built"/$root}" >&2
    exit 1
  }
  printf '%s:%s\n' "$built/$module/target/classes" "$(<"$module/target/libraries")" >"$module/$CLASS_PATH_FILE"
)

# Keeps what a running JVM names on its command line, and what another launcher may be building right now.
remove_unused_builds() {
  local running folder link
  running=$(ps -A -ww -o args= 2>/dev/null) || return 0
  while IFS= read -r folder; do
    [[ $running == *"${folder##*/}"* ]] || rm -rf "$folder"
  done < <(find "$builds" -maxdepth 1 -type d -name "$1.*" -mmin +30)
  for link in "$builds/$1"-*; do
    [[ -e $link ]] || rm -f "$link"
  done
}
