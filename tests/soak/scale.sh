#!/usr/bin/env bash
# At ten times the input, time and memory are not much over ten times as large. Needs Debian's osmium-tool and time.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/../cli/helpers.sh"

MOST_TIME_FACTOR=20 # since less of a large map fits in the processor's caches
MOST_MEMORY_FACTOR=12

# Usage: measure FILE ARGUMENT...
# Leaves the processor's seconds and the peak MB in that file.
measure() {
  command time -o used -f '%U %S %M' "$BYWAY" "${@:2}" >out 2>err || fail "byway ${*:2} fails"
  awk '{ printf "%.2f %.0f\n", $1 + $2, $3 / 1000 }' used >"$1"
}

# Usage: expect_in_step JOB
# Compares what measure has left in JOB.1 and JOB.10.
expect_in_step() {
  local small_time small_memory large_time large_memory
  read -r small_time small_memory <"$1.1"
  read -r large_time large_memory <"$1.10"
  echo "$1: $small_time s and $small_memory MB; at ten times, $large_time s and $large_memory MB"
  awk "BEGIN { exit !($large_time <= $MOST_TIME_FACTOR * $small_time) }" || fail "the time grows too fast"
  ((large_memory <= MOST_MEMORY_FACTOR * small_memory)) || fail "the memory grows too fast"
}

# Usage: measure_portland COLUMNS ROWS
measure_portland() {
  local times=$(($1 * $2))
  osmium cat "$SHARED/data/towns/portland.osm.pbf" -f opl,add_metadata=false |
    "$ROOT/tests/soak/tile_map.py" "$1" "$2" | osmium cat -F opl -O -o map.osm.pbf || fail "the map cannot be tiled"
  measure "importing.$times" run map.osm.pbf --vehicles 0 --seconds 0
  measure "running.$times" run map.osm.pbf --vehicles $((2000 * times)) --seconds 20 --json --save map.byway
  expect_json reachable_km '>' $((690 * times))
  expect_json on_road '>' $((1900 * times))
  echo "Portland x $times: $(json drivable_km) km, $(json roads) roads, $(json wall_seconds) s stepping," \
    "a save of $(($(stat -c %s map.byway) / 1000000)) MB"
  measure "reopening.$times" run map.byway --seconds 0
}

test_ten_times_portland() {
  need_shared data/towns/portland.osm.pbf
  if ! command -v osmium >/dev/null; then
    echo "skipped: osmium is not installed"
    return
  fi
  measure_portland 1 1
  measure_portland 5 2
  expect_in_step importing
  expect_in_step running
  expect_in_step reopening
}

test_ten_times_the_islands_in_a_lake() {
  "$ROOT/tests/cli/oversized.py" islands >small.osm
  "$ROOT/tests/cli/oversized.py" ten_times_the_islands >large.osm
  measure islands.1 run small.osm --seconds 0 --screenshot lake.png
  measure islands.10 run large.osm --seconds 0 --screenshot lake.png
  expect_in_step islands
}

run_tests
