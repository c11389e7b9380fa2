# shellcheck shell=bash
# Sourced by the scripts beside it, which keep a build going past a file that does not compile.

# attempt LOG COMMAND...   Succeeds or fails with the compiler, whose message goes to LOG.
# Ends the script if the machine stopped the compiler, which says nothing about the code or the stack.
attempt() {
  local log=$1 status=0
  local trouble='Killed|Terminated|Interrupt|Hangup|[Oo]ut of memory|memory exhausted'
  trouble+='|Cannot allocate memory|bad_alloc|No space left|[Qq]uota exceeded|limit exceeded'
  trouble+='|Resource temporarily unavailable|Input/output error|Permission denied'
  shift
  LC_ALL=C "$@" >"$log" 2>&1 || status=$?
  ((status != 0)) || return 0
  # Source lines that the message quotes are indented.
  if ((status < 126)) && grep -q error "$log" && ! grep -qE "^[^ ].*($trouble)|^($trouble)" "$log"; then
    return 1
  fi
  cat "$log" >&2
  rm "$log"
  echo "The compiler was stopped (status $status), which is no result. Build again, with fewer jobs if memory ran out." >&2
  exit 1
}

# c_string   Standard input as a string literal of C.
c_string() {
  printf '"%s"' "$(od -An -v -to1 | tr -d '\n' | sed 's/ /\\/g')"
}
