# shellcheck shell=bash
# What the command-line tests share. Each script defines functions named test_*, and ends by calling run_tests.
# Every test runs in an empty folder of its own, and stops at its first unmet expectation. With ONLY=a_full, only
# those run whose names begin with test_a_full.
set -uo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
SHARED=$ROOT/../shared
CONFIG=${CONFIG:-release}
BYWAY=${BYWAY:-$ROOT/build/$CONFIG/byway}
export SDL_AUDIODRIVER=dummy # so that no test is heard
PATIENCE=30 # seconds that wait_for waits

fail() {
  printf '%s\n' "$*"
  [[ ! -s out ]] || head -n 5 out | cut -c 1-600 | sed 's/^/  output: /'
  [[ ! -s err ]] || head -n 30 err | sed 's/^/  errors: /'
  exit 1
}

# Usage: by_config RELEASE_VALUE SANITIZE_VALUE
by_config() {
  if [[ $CONFIG == release ]]; then echo "$1"; else echo "$2"; fi
}

# Ends the test, which passes, unless that file is in the shared folder.
need_shared() {
  [[ ! -e $SHARED/$1 ]] || return 0
  echo "skipped: ../shared/${1%%/*} is not here"
  exit 0
}

# Usage: expect_exit STATUS ARGUMENT...
# Runs the program, and leaves what it printed in the files `out` and `err`.
expect_exit() {
  "$BYWAY" "${@:2}" >out 2>err
  local status=$?
  ((status == $1)) || fail "byway ${*:2}: the exit status is $status, not $1"
}

# Usage: expect_text FILE TEXT
expect_text() {
  grep -qF -- "$2" "$1" || fail "'$2' is not in $1"
}

expect_empty() {
  [[ ! -s $1 ]] || fail "$1 is not empty"
}

# Usage: expect_one_message TEXT
expect_one_message() {
  expect_text err "$1"
  [[ $(grep -c '^byway: ' err) == 1 ]] || fail "there is not just one message"
}

# Usage: expect_refusal STATUS TEXT ARGUMENT...
expect_refusal() {
  expect_exit "$1" "${@:3}"
  expect_one_message "$2"
  expect_empty out
}

# Usage: json KEY [FILE]
# Keys are unique in a summary, at whatever depth.
json() {
  sed -n "s/.*\"$1\":\"\?\([^,\"}]*\).*/\1/p" "${2:-out}"
}

# Usage: expect_json KEY OPERATOR VALUE [FILE]
expect_json() {
  local actual
  actual=$(json "$1" "${4:-out}")
  [[ $actual ]] || fail "the summary has no $1"
  awk -v actual="$actual" -v wanted="$3" "BEGIN { exit !(actual $2 wanted) }" || fail "$1 is $actual, not $2 $3"
}

# Usage: expect_audit SECONDS ARGUMENT...
# Passes a run's trace through the shared audit, and leaves its summary in `err`.
expect_audit() {
  need_shared tools/audit
  "$BYWAY" run "${@:2}" --seconds "$1" --json --trace - 2>err | "$SHARED/tools/audit" "$1" >out ||
    fail "byway run ${*:2} fails the audit"
  expect_json removed == 0 err
  expect_json collisions == 0 err
}

# Usage: wait_for COMMAND...
wait_for() {
  local deadline=$((SECONDS + PATIENCE))
  until "$@"; do
    ((SECONDS < deadline)) || fail "this did not come true: $*"
    sleep 0.05
  done
}

# Writes cross.lua, a small world that loads at once. It leaves its handles in globals for lines added after it.
write_crossroads() {
  cat >cross.lua <<'END'
map, traffic, define = byway.map, byway.traffic, byway.define
centre, west, east, north = map.node(0, 0), map.node(-150, 0), map.node(150, 0), map.node(0, 150)
road, other = map.road(west, centre), map.road(centre, east)
map.road(centre, north)
map.road(centre, map.node(0, -150))
END
}

run_tests() {
  local name status=0
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  for name in $(compgen -A function "test_${ONLY-}"); do
    mkdir "$scratch/$name"
    if ! (cd "$scratch/$name" && export XDG_DATA_HOME=$PWD/data && "$name"); then
      echo "FAIL $name"
      status=1
    fi
  done
  return "$status"
}
