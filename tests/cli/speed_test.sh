#!/usr/bin/env bash
# What makes traffic fast must not change it. No test here is timed.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

# Threads are used only from some two thousand vehicles on.
CITY=(grid --set size=13 --set block=200 --set lanes=2 --set rule=signals --vehicles 2200 --json)

# Usage: expect_same_hash_every_way ARGUMENT...
expect_same_hash_every_way() {
  local hash
  expect_exit 0 run "$@"
  expect_json on_road '>' 2047
  expect_json collisions == 0
  hash=$(json hash)
  for way in "--threads 2" "--threads 2 --no-compile"; do
    # shellcheck disable=SC2086
    expect_exit 0 run "$@" $way
    [[ $(json hash) == "$hash" ]] || fail "the hash differs with $way"
  done
}

test_a_city_of_cars_runs_alike_on_threads_and_in_the_interpreter() {
  expect_same_hash_every_way "${CITY[@]}" --seconds "$(by_config 25 3)"
}

test_so_does_mixed_traffic_with_a_driver_of_a_mod() {
  expect_same_hash_every_way "${CITY[@]}" --seconds "$(by_config 15 2)" --mix car=80,bus=2,moped=10,bicycle=8 \
    --mod "$ROOT/tools/branching_driver.lua"
}

test_so_does_a_driver_that_draws_random_numbers() {
  expect_same_hash_every_way "${CITY[@]}" --seconds 1 --set driver=krauss
}

test_random_drivers_compile_to_the_interpreters_answers() {
  lua5.4 "$ROOT/tests/cli/data/random_drivers.lua" "${SEED:-1}" "${DRIVERS:-$(by_config 100 10)}" >random_test.lua
  expect_exit 0 test random_test.lua
}

test_the_bench_takes_a_named_scene() {
  expect_exit 0 bench mixed_12 --set size=3 --vehicles 20 --seconds 1 --runs 1 --json
  expect_json traffic_spread_percent == 0
  expect_json traffic_updates_per_second '>' 0
  ! grep -q frame_ out || fail "a scene times more than its traffic"
}

test_the_bench_names_the_line_that_is_not_compiled() {
  expect_exit 0 bench crossroads --set driver=krauss --vehicles 5 --seconds 1 --runs 1 --filter traffic
  expect_text err "drivers.lua:"
  expect_exit 0 bench crossroads --mod "$ROOT/tools/branching_driver.lua" --vehicles 5 --seconds 1 --filter traffic
  expect_empty err
}

run_tests
