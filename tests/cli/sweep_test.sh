#!/usr/bin/env bash
# byway sweep: its figures, taking up where it stopped, and shards.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

SWEEP=(sweep crossroads --vary "rule=signals,priority" --seeds 4-5 --seconds 20)

test_a_run_is_what_run_gives_and_differences_are_paired() {
  expect_exit 0 "${SWEEP[@]}" -o results
  expect_text out "rule=priority: delay"
  expect_text results/report.html "<svg"
  expect_exit 0 run crossroads --set rule=priority --seed 5 --seconds 20 --json
  local speed
  speed=$(awk -F, '$2 == "\"priority\"" && $3 == 5 { printf "%.3f", $6 }' results/runs.csv)
  expect_json mean_speed == "$speed"
  # With one degree of freedom, t is 12.706 and the standard error is half the range.
  awk -F, 'FNR == NR { delay[FNR] = $4; next }
    $2 == "\"priority\"" && $3 == "delay" {
      first = delay[3] - delay[2]; second = delay[5] - delay[4]
      wanted = (first + second) / 2 + 12.7062 * sqrt((first - second) ^ 2) / 2
      found = first != second && ($9 - wanted) ^ 2 < 1e-6
    } END { exit !found }' results/runs.csv results/designs.csv || fail "the interval is wrong"
}

test_shards_under_gnu_parallel_merge_and_what_is_missing_is_made_again() {
  parallel "$BYWAY" "${SWEEP[@]}" --shard '{}/2' -o 'part{}' ::: 1 2 >out 2>err || fail "a shard failed"
  expect_refusal 1 "2 of 4 runs are in no shard" sweep --merge part1 -o half
  expect_exit 0 sweep --merge part1 part2 -o whole
  truncate --size 20 half/runs/2.txt
  expect_exit 0 "${SWEEP[@]}" -o half
  expect_text err "1 of 4 runs are there already"
  cmp -s half/runs.csv whole/runs.csv || fail "the shards give other results"
  expect_refusal 1 "holds another sweep" "${SWEEP[@]}" --set lanes=2 -o whole
}

test_a_save_goes_another_way_on_each_seed() {
  expect_exit 0 run crossroads --seconds 1 --save start.byway
  expect_exit 0 sweep start.byway --seeds 1-2 --seconds 40 -o results
  [[ $(cut -d, -f5 results/runs.csv | sort -u | wc -l) == 3 ]] || fail "two seeds give one speed"
}

test_mistakes_are_named() {
  expect_refusal 2 "needs worlds and a folder" sweep crossroads
  expect_refusal 2 "--vary takes NAME=A,B,C" sweep crossroads --vary rule -o results
  expect_refusal 2 "--seeds takes a range" sweep crossroads --seeds 9-3 -o results
  expect_refusal 2 "--shard takes K/N" sweep crossroads --shard 3/2 -o results
  expect_exit 1 sweep crossroads --vary rule=tunnel,signals --jobs 1 -o results
  expect_text err "rule=tunnel, seed 1"
}

test_a_misspelt_value_is_found_before_any_run_and_leaves_the_folder_free() {
  expect_exit 1 sweep crossroads --vary rule=signals,priorty --vary lanes=1,2 --seconds 1e7 --jobs 1 -o results
  expect_text err "rule=priorty lanes=1"
  expect_exit 0 "${SWEEP[@]}" -o results
}

test_what_a_plan_cannot_hold_is_refused() {
  expect_refusal 2 "line break, as there is after 'two'" sweep $'two\nlines.lua' -o results
  expect_refusal 2 "line break" sweep ring --set $'a=1\nworld town' -o results
  expect_refusal 2 "only UTF-8, unlike what follows 'a=D'" sweep ring --vary $'a=D\xfcren' -o results
}

test_a_long_value_arrives_whole() {
  echo 'print(#byway.setting("label", { default = "" }))' >label.lua
  expect_exit 0 sweep label.lua --vary "label=$(printf %02000d 0)" --seeds 1 --seconds 0 -o results
  expect_text err 2000
}

run_tests
