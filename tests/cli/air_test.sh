#!/usr/bin/env bash
# The fluid and the town's air, from the command line.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

# Usage: expect_summary CONDITION, in Lua, of the summary `s`.
expect_summary() {
  lua5.4 -e "local s = assert(require('dkjson').decode(io.read('a'))) os.exit($1)" <out || fail "not so: $1"
}

# Usage: saturation PICTURE
saturation() {
  convert "$1" -alpha off -colorspace HCL -channel G -separate -format '%[fx:round(1000*mean)]' info:
}

test_the_summary_has_the_airs_totals_and_probes_only_when_it_is_on() {
  expect_exit 0 run crossroads --seconds 8 --json
  expect_summary 's.air == nil'
  local speed
  speed=$(json mean_speed)
  expect_exit 0 run crossroads --seconds 8 --json --set air=true --set 'air_probes=0,0;20,5'
  expect_json mean_speed == "$speed"
  expect_summary 'math.abs((s.air.nox.present + s.air.nox.blown_out) / s.air.nox.emitted - 1) < 0.01'
  expect_summary '#s.air.probes == 2 and s.air.probes[2].x == 20 and s.air.probes[1].co2.peak > 0'
  expect_exit 1 run crossroads --set air_probes=here
  expect_text err "air_probes takes places such as"
}

test_the_air_is_the_same_on_any_number_of_threads_and_across_a_save() {
  expect_exit 0 run crossroads --seconds 3 --json --set air=true --set air_cell=2
  local hash
  hash=$(json hash)
  expect_exit 0 run crossroads --seconds 1.3 --threads 2 --set air=true --set air_cell=2 --save half.byway
  expect_exit 0 run half.byway --seconds 1.7 --threads 2 --json
  [[ $(json hash) == "$hash" ]] || fail "the hash is not $hash"
}

test_a_script_adds_plain_data_to_the_summary() {
  cat >own.lua <<'END'
byway.on("summary", function(summary)
  summary.own = { text = 'a "b"\n', list = { 1, 2.5, true }, lost = 0 / 0 }
end)
END
  expect_exit 0 run own.lua --seconds 0 --json
  expect_summary "s.own.text == 'a \"b\"\\n' and s.own.list[2] == 2.5 and s.own.lost == nil and s.steps == 0"
  echo 'byway.on("summary", function(summary) summary.own = summary end)' >own.lua
  expect_exit 1 run own.lua --seconds 0 --json
  expect_text err "the summary is too deep"
  expect_summary 's.script_errors == 1'
}

test_the_playground_is_filmed_alike_on_both_back_ends() {
  local film=(run fluid --seconds 0.5 --set rows=36 --size 256x144)
  export LP_NUM_THREADS=0 # at this size the threads of Mesa's software renderer only wait for each other
  expect_exit 0 "${film[@]}" --gif film.gif --frames cpu
  [[ $(identify -format '%T ' film.gif) == '10 10 10 10 10 10 ' ]] || fail "there are not six frames of 0.1 s"
  grep -q NETSCAPE2.0 film.gif || fail "the GIF does not loop"
  expect_exit 0 "${film[@]}" --set backend=gl --frames gl
  (($(saturation gl/frame-0006.png) > $(saturation gl/frame-0001.png))) || fail "no dye shows"
  [[ $(compare -metric AE -fuzz 3% cpu/frame-0006.png gl/frame-0006.png null: 2>&1) == 0 ]] || fail "they differ"
  expect_refusal 1 "cpu already has frames" "${film[@]}" --frames cpu
}

run_tests
