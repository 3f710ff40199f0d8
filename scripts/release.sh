# shellcheck shell=bash disable=SC2034 # The launcher reads what is set here.
# Part of the launcher: in a release, takes the place of build.sh.

# Outside the release's folder, which may be read-only and is replaced by an upgrade.
default_home=${HOME:-$PWD}/.seckill

# use_module MODULE sets $class_path.
use_module() {
  [[ -d ${root:?}/lib/$1 ]] || die "this release has no $1, which the command needs."
  class_path="$root/lib/$1/*"
}
