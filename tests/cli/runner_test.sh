#!/usr/bin/env bash
# byway test: finding tests, judging them and reporting.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

write_tests() {
  mkdir -p suite/inner
  cat >suite/first_test.lua <<'END'
byway.test("a sum is right", function() assert(1 + 1 == 2) end)
byway.test("a sum is <wrong> & \xff", function(sim)
  sim.near(1 + 1, 3, 0.5, "the sum")
end)
END
  echo 'byway.test("time passes", function(sim) sim.run(2) assert(byway.time() == 2) end)' >suite/inner/second_test.lua
  echo 'error("this is no test")' >suite/helper.lua
}

expect_last_line() {
  [[ $(tail -n 1 out) == "$1" ]] || fail "the last line is not '$1'"
}

test_a_failure_gives_its_line_and_status_1() {
  write_tests
  expect_exit 1 test suite
  expect_text out "first_test.lua:3: the sum is 2, not within 0.5 of 3"
  expect_last_line "2 passed, 1 failed"
}

# Runs the command that a failure printed, without a window.
run_what_was_printed() {
  local command
  command=$(sed -n 's/^ *see it: *//p' out)
  eval "${command/ play / run } --seconds 0 --json" >out 2>err || fail "this failed: $command"
}

test_a_failure_says_what_when_and_how_to_see_it() {
  cat >late_test.lua <<'END'
byway.test("it's $slow", function(sim)
  byway.define.vehicle("late:car", { extends = "car", top_speed = 5 })
  sim.open("crossroads")
  sim.run(4)
  sim.reset(9)
  local west, east = byway.map.node(0, 0), byway.map.node(600, 0)
  byway.map.road(west, east)
  local car = byway.traffic.spawn({ from = west, to = east, kind = "late:car" })
  sim.run(17)
  print(sim.hash())
  sim.run(20, function() sim.below(byway.time(), 20, "the time") end)
end)
END
  expect_exit 1 test --seed 5
  expect_text out 'line:     sim.run(20, function() sim.below('
  expect_text out "expected: below 20"
  expect_text out "actual:   20"
  expect_text out "at 20.0 s, seed 9"
  local hash
  hash=$(<err)
  run_what_was_printed
  expect_json seconds == 17
  expect_json on_road == 1
  [[ $(json hash) == "$hash" ]] || fail "it is not the test's world"
  expect_refusal 1 "has no test called 'other'" run late_test.lua --test other
}

test_a_failure_in_a_world_apart_opens_that_world() {
  cat >late.lua <<'END'
byway.define.junction("signals", { extends = "signals", update = function() return assert(byway.time() < 10) and 1 end })
END
  echo 'byway.test("x", function(sim) sim.measure("crossroads", { seconds = 60, settings = { lanes = 2 } }) end)' >a_test.lua
  expect_exit 1 test --mod late.lua --seed 4
  expect_text out "in crossroads with seed 4: late.lua:1:"
  expect_text out "--set lanes=2"
  run_what_was_printed
  expect_json seconds ">=" 7
  expect_json seconds "<" 10
}

test_many_seeds_are_tried_and_those_that_fail_are_listed() {
  echo 'byway.test("odd", function(sim) assert(sim.seed() % 2 == 1) end, { seeds = 5 })' >odd_test.lua
  expect_exit 1 test
  expect_text out "2 of 5 fail: 2 4"
  expect_text out "--seed 2 "
  expect_last_line "0 passed, 1 failed"
  expect_exit 1 test --seed 10 --seeds 7
  expect_text out "4 of 7 fail: 10 12 14 16"
}

test_a_setting_that_nobody_declares_fails_its_test() {
  echo 'byway.test("x", function() end, { settings = { varity = 0 } })' >a_test.lua
  expect_exit 1 test
  expect_text out "did you mean 'variety'"
}

test_two_tests_cannot_share_a_name() {
  echo 'for _ = 1, 2 do byway.test("x", function() end) end' >a_test.lua
  expect_exit 1 test
  expect_text out "already a test called 'x'"
}

test_a_filter_chooses_by_name() {
  write_tests
  expect_exit 0 test --filter "is right"
  expect_last_line "1 passed, 0 failed"
  expect_exit 1 test --filter absent
  expect_one_message "no test has 'absent' in its name"
}

test_junit_is_well_formed_whatever_the_names() {
  write_tests
  expect_exit 1 test suite --junit report.xml
  expect_text report.xml 'tests="3" failures="1"'
  expect_text report.xml 'name="a sum is &#60;wrong&#62; &#38; �"'
  iconv -f UTF-8 -t UTF-8 report.xml >/dev/null || fail "it is not UTF-8"
  expect_exit 1 test suite/inner --junit absent/report.xml
  expect_one_message "cannot write absent/report.xml"
}

test_a_path_without_tests_is_an_error() {
  mkdir bare
  expect_exit 1 test bare
  expect_one_message "no *_test.lua file in bare"
  expect_exit 1 test absent
  expect_one_message "cannot read absent"
  touch bare/empty_test.lua
  expect_exit 1 test bare
  expect_text out "it declares no test"
}

test_a_file_that_does_not_load_fails_alone() {
  write_tests
  echo 'byway.test(' >suite/inner/broken_test.lua
  expect_exit 1 test suite/inner
  expect_text out "broken_test.lua:2:"
  expect_last_line "1 passed, 1 failed"
}

test_each_test_has_a_fresh_world() {
  cat >fresh_test.lua <<'END'
for _, name in ipairs({ "first", "second" }) do
  byway.test(name, function(sim)
    assert(#byway.map.nodes() == 0 and byway.time() == 0)
    byway.map.node(0, 0)
    sim.run(1)
  end)
end
END
  expect_exit 0 test
  expect_last_line "2 passed, 0 failed"
}

test_saving_a_file_runs_the_tests_again() {
  echo 'byway.test("it holds", function() assert(false) end)' >live_test.lua
  "$BYWAY" test --watch >out 2>err &
  watching=$!
  trap 'kill "$watching"' EXIT
  wait_for grep -q "0 passed, 1 failed" out
  echo 'byway.test("it holds", function() assert(true) end)' >live_test.lua
  wait_for grep -q "1 passed, 0 failed" out
  echo 'byway.test("it is new", function() end)' >new_test.lua
  wait_for grep -q "2 passed, 0 failed" out
}

run_tests
