# shellcheck shell=bash
# Part of the launcher: installs the programs that a command needs and the machine lacks.

assume_yes=false
tools_prefix=${SECKILL_TOOLS:-${HOME:-}/.local/share/seckill/tools}

# The same order as the local services' own search: a chosen prefix first, the default one last.
PATH=${SECKILL_TOOLS:+$SECKILL_TOOLS/bin:}$PATH:/usr/sbin:/usr/local/sbin:/opt/homebrew/bin:/opt/homebrew/sbin
PATH=$PATH:$tools_prefix/bin

have() {
  local program
  for program in "$@"; do
    command -v "$program" >/dev/null && return
  done
  return 1
}

have_javafx_libraries() {
  [[ $(uname) == Linux ]] || return 0
  local library known
  known=$(PATH=$PATH:/sbin ldconfig -p 2>/dev/null) || return 0
  for library in libfreetype libfontconfig libpangoft2-1.0 libglib-2.0 libgtk-3 libXtst; do
    [[ $known == *"$library.so"* ]] || return 1
  done
  have fc-list && [[ -n $(fc-list) ]]
}

is_current_node() {
  [[ $("$1" --version 2>/dev/null) =~ ^v([0-9]+) && ${BASH_REMATCH[1]} -ge 26 ]]
}

# with_node COMMAND... runs it with the Node.js that we installed, if the one on the PATH is too old.
with_node() {
  if is_current_node node; then "$@"; else PATH=$tools_prefix/bin:$PATH "$@"; fi
}

is_installed() {
  case $1 in
    mysql) have mariadbd mysqld ;;
    redis | rabbitmq) have "$1-server" ;;
    node26) with_node is_current_node node && with_node have npm ;;
    chromium) have "${SECKILL_CHROMIUM:-chromium}" chromium-browser google-chrome || [[ -d /Applications/Chromium.app ]] ;;
    firefox) have "${SECKILL_FIREFOX:-firefox}" firefox-esr || [[ -d /Applications/Firefox.app ]] ;;
    pebble) have pebble-challtestsrv ;;
    systemd) have systemd-analyze || [[ $(uname) != Linux ]] ;;
    javafx) have_javafx_libraries ;;
    *) have "$1" ;;
  esac
}

# packages_of SOURCE TOOL prints nothing where that source does not have the tool.
packages_of() {
  case $1:$2 in
    conda:mysql) echo mysql-server ;;
    apt:mysql) echo mariadb-server ;;
    brew:mysql) echo mariadb ;;
    conda:redis | conda:rabbitmq | apt:redis | apt:rabbitmq) echo "$2-server" ;;
    conda:node26) echo nodejs=26 ;;
    brew:node26) echo node ;;
    apt:javafx) echo fontconfig fonts-dejavu-core libfreetype6 libpangoft2-1.0-0 libgtk-3-0 libxtst6 ;;
    brew:faketime | old_conda:faketime) echo libfaketime ;;
    apt:chromedriver) echo chromium-driver ;;
    apt:firefox) echo firefox-esr ;;
    apt:ps) echo procps ;;
    conda:ps) echo procps-ng ;;
    apt:pebble | apt:systemd | apt:logrotate) echo "$2" ;;
    # conda-forge's pebble is a Python library of the same name.
    *:pebble | *:systemd | conda:logrotate) ;;
    apt:node26 | conda:chromium | conda:chromedriver | conda:firefox | conda:faketime | old_conda:* | *:javafx) ;;
    *) echo "$2" ;;
  esac
}

# find_missing SOURCE TOOL... sets $missing to the tools not installed, and $packages to what the source has for them.
find_missing() {
  local source=$1 tool names
  shift
  missing='' packages=()
  for tool in "$@"; do
    is_installed "$tool" && continue
    missing+="${missing:+, }$tool"
    names=$(packages_of "$source" "$tool")
    # shellcheck disable=SC2206 # One tool can be several packages.
    packages+=($names)
  done
}

install_with_conda() {
  local conda action=create
  conda=$(command -v micromamba || command -v mamba || command -v conda) || return 0
  [[ -d $tools_prefix/conda-meta ]] && action=install
  say "installing from conda-forge into $tools_prefix: ${packages[*]}"
  "$conda" "$action" --yes --quiet --prefix "$tools_prefix" --override-channels -c conda-forge "${packages[@]}" \
    </dev/null >&2 || say "conda-forge could not supply them."
}

# For what conda-forge has only in a version so old that any other source is better.
install_with_old_conda() { install_with_conda; }

may_use_sudo() {
  have sudo || return 1
  $assume_yes && return
  [[ -t 0 ]] || return 1
  local answer
  read -r -p "seckill: run sudo apt-get install ${packages[*]}? [y/N] " answer && [[ $answer == [yY]* ]]
}

# Debian starts each server that it installs, RabbitMQ on every interface. We run private copies, so keep those off.
mask_servers() {
  have systemctl || return 0
  local package units=()
  for package in "${packages[@]}"; do
    case $package in
      mariadb-server) units+=(mariadb.service mariadb.socket) ;;
      redis-server | nginx) units+=("$package.service") ;;
      rabbitmq-server)
        units+=("$package.service")
        have epmd || units+=(epmd.service epmd.socket)
        ;;
    esac
  done
  [[ ${#units[@]} -gt 0 ]] || return 0
  say "masking system services that the shop does not use, of which apt may complain: ${units[*]}"
  "$@" systemctl --quiet mask "${units[@]}" >&2 || say "they could not be masked, so apt may start them."
}

install_with_apt() {
  have apt-get || return 0
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if [[ $EUID -ne 0 ]]; then
    may_use_sudo || return 0
    as_root=(sudo "${as_root[@]}")
  fi
  say "installing with apt: ${packages[*]}"
  mask_servers "${as_root[@]}"
  # One unreachable source fails the update, yet the packages may come from another.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${packages[@]}" >&2 || say "apt could not supply them."
}

install_with_brew() {
  have brew || return 0
  say "installing with Homebrew: ${packages[*]}"
  brew install "${packages[@]}" >&2 || say "Homebrew could not supply them."
}

# need TOOL...
need() {
  local source missing packages
  for source in conda apt brew old_conda; do
    find_missing "$source" "$@"
    [[ -n $missing ]] || return 0
    [[ ${#packages[@]} -eq 0 ]] || "install_with_$source"
  done

  local command
  if have apt-get; then
    source=apt command='sudo apt-get update && sudo apt-get install -y'
  elif [[ $(uname) == Darwin ]]; then
    source=brew command='brew install'
  else
    source=conda command="micromamba create -y -p $(printf %q "$tools_prefix") -c conda-forge"
  fi
  find_missing "$source" "$@"
  [[ -n $missing ]] || return 0
  [[ ${#packages[@]} -gt 0 ]] || die "not installed: $missing. Install with your system's package manager and try again."
  die "not installed: $missing. Run this, then try again:"$'\n'"  $command ${packages[*]}"
}
