# shellcheck shell=bash
# What the checks in this folder share. Each runs in a new folder, whose name is not ASCII.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null || true; rm -rf "$work"' EXIT
mkdir "$work/größe 日本"
cd "$work/größe 日本"

fail() {
  echo "$(basename "$0"): $1" >&2
  exit 1
}

# become PLATFORM PROGRAM [arguments...] replaces the shell with one of our programs, so it is for a background job.
become() {
  local program=$root/build/$1/bin/$2
  case $1 in
    arm64) exec timeout 600 "$root/scripts/emulate" arm64 "$program" "${@:3}" ;;
    windows) exec timeout 600 "$root/scripts/emulate" windows "$program.exe" "${@:3}" ;;
    *) exec timeout 600 "$program" "${@:3}" ;;
  esac
}

# The same in the foreground, with Unix line ends.
run() { (become "$@") | tr -d '\r'; }

# await WHAT COMMAND... tries the command for a minute.
await() {
  for _ in {1..300}; do
    "${@:2}" && return
    sleep 0.2
  done
  fail "a minute passed without $1"
}

# figure FILE NAME prints one of a JSON report.
figure() { grep -Pom1 "\"$2\": \"?\\K\\w+" "$1" || fail "$1 has no $2"; }
