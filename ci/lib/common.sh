# shellcheck shell=bash
# Sourced by the scripts in ci/, which then work from the repository's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

# Like hipcts-run, 2 means that the run itself is invalid.
die() {
  say "$@"
  exit 2
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Asks the groups first, since on a cluster a refused sudo is reported.
can_install_packages() {
  command -v apt-get >/dev/null || return 1
  ((EUID != 0)) || return 0
  command -v sudo >/dev/null || return 1
  [[ " $(id -nG) " == *" "@(sudo|admin|wheel)" "* ]] || sudo -n -l &>/dev/null
}

# flag_value FLAG ARGS...   As in hipcts-run, the last one counts.
flag_value() {
  local flag=$1 previous='' value='' word
  shift
  for word in "$@"; do
    [[ $word != -- ]] || break
    if [[ $previous == "$flag" || $word == "$flag"=* ]]; then
      value=${word#"$flag"=}
    fi
    previous=$word
  done
  printf '%s' "$value"
}

# architectures_for BUILD ARCH   Those of an earlier build if ARCH is among them, so that it is kept.
architectures_for() {
  local built
  [[ $2 == gfx+([0-9a-f]) ]] || die "--arch is '$2'; it must be a name like gfx90a"
  built=$(sed -n 's/^HIPCTS_ARCHITECTURES:[A-Z]*=//p' "$1/CMakeCache.txt" 2>/dev/null || true)
  [[ " ${built//;/ } " == *" $2 "* ]] || built=$2
  printf '%s' "$built"
}
