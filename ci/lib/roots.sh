# shellcheck shell=bash
# Debian systems in folders of their own, each with that release's HIP.
cache=${HIPCTS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/hipcts}

root_of() { printf '%s' "$cache/stacks/$1"; }

# The command that runs its arguments in a root, with the repository at its usual path.
entry_into() {
  local root
  root=$(root_of "$1")
  entry=(bwrap --die-with-parent --bind "$root/usr" /usr --bind "$root/etc" /etc
    --bind "$root/var" /var --symlink usr/bin /bin --symlink usr/sbin /sbin
    --symlink usr/lib /lib --symlink usr/lib64 /lib64 --dev /dev --proc /proc --ro-bind /sys /sys
    --dir /run --dir /tmp --chmod 1777 /tmp --bind "$PWD" "$PWD" --chdir "$PWD"
    --setenv PATH /usr/bin:/usr/sbin --setenv LC_ALL C.UTF-8 --unsetenv ROCM_PATH
    --unsetenv LD_LIBRARY_PATH --unsetenv TMPDIR --unsetenv CC --unsetenv CXX)
}

install_experimental_hip() {
  [[ ! -e $1/usr/bin/hipcc ]] || return 0
  say "installing HIP from Debian experimental"
  sed 's/ sid / experimental /' "$1/etc/apt/sources.list" |
    as_root tee "$1/etc/apt/sources.list.d/experimental.list" >/dev/null
  as_root "${entry[@]}" apt-get update -qq
  as_root "${entry[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
    --no-install-recommends --target-release experimental \
    hipcc libamdhip64-dev libhsa-runtime-dev >/dev/null
}

# Makes the root if need be, installs what the suite needs in it, and sets `entry`.
prepare_root() {
  local root release=$1
  root=$(root_of "$1")
  # Experimental is no whole system, only newer packages for sid.
  [[ $1 != experimental ]] || release=sid
  if [[ ! -d $root ]]; then
    say "setting up Debian $1 in $root"
    mkdir -p "${root%/*}"
    as_root rm -rf --one-file-system "$root.partial"
    # The script for sid also knows releases that are newer than debootstrap itself.
    as_root debootstrap --variant=minbase --force-check-gpg "$release" "$root.partial" '' \
      /usr/share/debootstrap/scripts/sid >"$root.log" || die "debootstrap failed: see $root.log"
    mv "$root.partial" "$root"
  fi
  # The root reaches the same mirror as the host, so it needs the host's settings for proxies and
  # for snapshots.
  apt-config dump | sed -En '/^Acquire::(https?::Proxy|Check-Valid-Until|Check-Date)/p' |
    as_root tee "$root/etc/apt/apt.conf.d/90host" >/dev/null
  entry_into "$1"
  [[ $1 != experimental ]] || install_experimental_hip "$root"
  mkdir -p build/openmp
  as_root "${entry[@]}" ci/install suite sim
}
