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
