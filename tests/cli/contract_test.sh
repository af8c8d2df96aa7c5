#!/usr/bin/env bash
# What outside scripts depend on: the streams, the summary, the trace and the hash.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

test_the_summary_is_one_json_object_with_every_key() {
  expect_exit 0 run town --seconds 2 --json
  expect_empty err
  lua5.4 - <<'END' || fail "the summary is not as documented"
local text = io.open("out"):read("a")
local summary, rest = require("dkjson").decode(text)
assert(summary and text:sub(rest) == "\n", "not one object")
for key in ([[seconds steps vehicle_updates wall_seconds spawned arrived removed collisions longest_wait mean_speed
  script_errors]]):gmatch("%S+") do
  assert(type(summary[key]) == "number", key)
end
for key in ("roads junctions signals roundabouts buildings drivable_km reachable_km"):gmatch("%S+") do
  assert(type(summary.map[key]) == "number", key)
end
assert(summary.seconds == 2 and summary.steps == 20)
assert(summary.hash:match("^%x+$") and summary.map.driving_side == "right")
END
}

test_the_summary_counts_the_map() {
  write_crossroads
  expect_exit 0 run cross.lua --seconds 0 --json
  expect_json roads == 4
  expect_json junctions == 1
  expect_json drivable_km == 0.6
  expect_json reachable_km == 0.6
}

test_print_is_a_message() {
  echo 'print("hello", 1)' >hello.lua
  expect_exit 0 run hello.lua --json
  [[ $(<err) == $'hello\t1' && $(wc -l <out) == 1 ]] || fail "print must go to standard error alone"
}

test_a_trace_has_a_row_for_each_vehicle_at_each_step() {
  write_crossroads
  expect_exit 0 run cross.lua --vehicles 5 --seconds 3 --json --trace trace.csv
  [[ $(head -n 1 trace.csv) == t,id,kind,part,state,x,y,heading,speed,steer,front,back,width,level ]] ||
    fail "the header is $(head -n 1 trace.csv)"
  awk -F, 'NR > 1 && (NF != 14 || $1 < time) { exit 1 } NR > 1 { time = $1; rows++ } END { exit rows != 5 * 31 }' \
    trace.csv || fail "the rows are wrong"
}

test_a_trace_has_standard_output_to_itself() {
  write_crossroads
  expect_exit 0 run cross.lua --vehicles 5 --seconds 3 --trace trace.csv
  expect_exit 0 run cross.lua --vehicles 5 --seconds 3 --json --trace -
  cmp -s out trace.csv || fail "the two traces differ"
  expect_json steps == 30 err
}

test_the_mix_chooses_the_kinds() {
  expect_exit 0 run town --vehicles 60 --mix van=1,bicycle=1,bus=0 --seconds 0 --trace -
  [[ $(cut -d, -f3 out | sort -u | xargs) == "bicycle kind van" ]] || fail "other kinds are on the road"
}

test_random_drivers_compile_to_the_bits_of_the_interpreter() {
  lua5.4 "$ROOT/tests/cli/data/random_drivers.lua" 1 40 >drivers_test.lua
  expect_exit 0 test drivers_test.lua
}

test_the_hash_depends_on_the_seed_and_not_on_threads() {
  expect_exit 0 run town --seconds 10 --seed 7 --json
  local first
  first=$(json hash)
  expect_exit 0 run town --seconds 10 --seed 7 --threads 4 --json
  [[ $first && $(json hash) == "$first" ]] || fail "one seed gives two hashes"
  expect_exit 0 run town --seconds 10 --seed 7 --no-compile --json
  [[ $(json hash) == "$first" ]] || fail "the interpreter gives another hash"
  expect_exit 0 run town --seconds 10 --seed 8 --json
  [[ $(json hash) != "$first" ]] || fail "two seeds give one hash"
}

test_the_program_finds_its_scripts_through_a_link() {
  ln -s "$BYWAY" linked
  ./linked run crossroads --seconds 1 >out 2>err || fail "it does not run"
}

run_tests
