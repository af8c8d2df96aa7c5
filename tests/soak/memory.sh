#!/usr/bin/env bash
# A day of the town keeps memory level.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/../cli/helpers.sh"

HOURS=${HOURS:-24}
ALLOWED_GROWTH=10 # per cent, of the peak, from the end of the first quarter to the end

# Prints the peak resident memory so far, in kB, after each simulated hour. The run goes on a little longer, so that it is
# still there to be asked.
measure_hours() {
  echo 'byway.every(3600, function() print("hour") end)' >hours.lua
  mkfifo messages
  "$BYWAY" run town --seconds $((3600 * HOURS + 1800)) --seed "${SEED:-1}" --mod hours.lua --json >out 2>messages &
  local line
  while read -r line; do
    if [[ $line == hour ]]; then
      awk '$1 == "VmHWM:" { print $2 }' "/proc/$!/status"
    else
      echo "$line" >>err
    fi
  done <messages
  wait "$!"
}

test_a_day_of_town() {
  measure_hours >peaks || fail "the run fails"
  local peaks
  mapfile -t peaks <peaks
  echo "Peak kB after each hour: ${peaks[*]}"
  cat out
  ((${#peaks[@]} == HOURS)) || fail "some hours were not measured"
  ((100 * peaks[-1] <= (100 + ALLOWED_GROWTH) * peaks[HOURS / 4 - 1])) || fail "memory grows"
  expect_json arrived '>' $((500 * HOURS))
}

run_tests
