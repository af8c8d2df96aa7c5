#!/usr/bin/env bash
# A wrong command line, a bad file or an unwritable output gives one clear message.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

test_a_wrong_command_line_has_status_2() {
  expect_refusal 2 "unknown flag --speed" run town --speed 3
  expect_refusal 2 "did you mean --seconds?" run town --second 3
  expect_refusal 2 "unknown flag -v (see" -v
  expect_refusal 2 "the command run must come before its flags" --seed 3 run town
  expect_refusal 1 "-a.osm: No such file" run -- -a.osm
  expect_refusal 2 "needs a world" run
  expect_refusal 2 "'crossroads' is one word too many" run town crossroads
  expect_refusal 2 "unknown command 'rnu'" rnu town --seconds 1
  expect_refusal 2 "--junit is a flag of test" run town --junit out.xml
  expect_refusal 2 "--json takes no value" run town --json=yes
  expect_refusal 2 "--trace needs a value" run town --trace --json
  expect_refusal 2 "--seconds needs a value" run town --seconds
  expect_refusal 2 "--mix goes with --vehicles" run town --mix car=1
  expect_refusal 2 "NAME=VALUE" run town --set traffic
}

test_a_bad_value_has_status_2() {
  local value
  for value in ten -1 nan inf 1e99 5s 1,5; do
    expect_refusal 2 "--seconds takes a number" run town --seconds "$value"
  done
  for value in 1.5 -3 1e30; do
    expect_refusal 2 "--vehicles takes a whole number" run town --vehicles "$value"
  done
  for value in car= '=5' car=-1 car=x car=1,,bus=2 'car=1;bus=2'; do
    expect_refusal 2 "--mix takes kinds and weights" run town --vehicles 5 --mix "$value"
  done
  expect_refusal 2 "--view takes X,Y,WIDTH" run town --view 1,2
  expect_refusal 2 "--size takes WxH" run town --size 0x0
}

test_an_unknown_name_gets_a_suggestion() {
  expect_refusal 1 "unknown vehicle 'buss' (did you mean 'bus'?)" run crossroads --vehicles 5 --mix car=1,buss=1
  expect_refusal 1 "unknown setting 'rul' (did you mean 'rule'?)" run crossroads --set rul=signals
  expect_refusal 1 "country_lane, crash" run twon
}

test_a_setting_keeps_to_its_range() {
  expect_refusal 1 "a number from 0 to 0.5" run crossroads --set turning=2
  expect_refusal 1 "a number from 0 to 0.5" run crossroads --set turning=many
  expect_refusal 1 "one of auto, left, right" run crossroads --set driving_side=middle
}

test_a_missing_file_is_named() {
  expect_refusal 1 "absent.lua: No such file" run absent.lua
  expect_refusal 1 "absent.osm" run absent.osm
  expect_refusal 1 "absent.lua: No such file" run crossroads --mod absent.lua
}

test_a_folder_is_neither_a_world_nor_a_mod() {
  mkdir place place.lua place.osm
  expect_refusal 1 "place" run ./place
  expect_refusal 1 "place.lua: it is not a file" run place.lua
  expect_refusal 1 "place.osm" run place.osm
  expect_refusal 1 "place/init.lua" run crossroads --mod place
}

test_a_malformed_map_is_named() {
  touch empty.osm empty.osm.pbf
  printf '<osm>\n<node id="1" lat="0" lon="0">\n</osm>\n' >unclosed.osm
  echo '<html><body>Too many requests</body></html>' >page.osm
  head -c 4096 "$BYWAY" | tee noise.osm.pbf >noise.osm.gz
  local file
  for file in empty.osm empty.osm.pbf page.osm noise.osm.pbf noise.osm.gz; do
    expect_refusal 1 "$file" run "$file"
  done
  expect_refusal 1 "unclosed.osm: line 3" run unclosed.osm
}

test_a_script_that_is_not_lua_is_named() {
  head -c 4096 "$BYWAY" >noise.lua
  expect_refusal 1 "noise.lua" run noise.lua
  printf '\033Lua' >compiled.lua
  expect_refusal 1 "compiled.lua is not Lua source" run compiled.lua
  printf 'p\0r\0' >wide.lua
  expect_refusal 1 "save it as UTF-8" run wide.lua
}

test_a_script_saved_on_windows_is_read() {
  printf '\357\273\277print("one")\r\nerror("two")\r\n' >notepad.lua
  expect_refusal 1 "notepad.lua:2: two" run notepad.lua
}

test_an_empty_world_runs_but_has_no_room_for_vehicles() {
  touch empty.lua
  expect_exit 0 run empty.lua --json
  expect_json roads == 0
  expect_refusal 1 "car" run empty.lua --vehicles 5
}

test_an_unwritable_output_is_named() {
  expect_refusal 1 "cannot write absent/trace.csv" run crossroads --trace absent/trace.csv
  expect_refusal 1 "No space left" run crossroads --trace /dev/full
}

test_a_closed_pipe_ends_the_run() {
  "$BYWAY" run crossroads --seconds 1e7 --trace - 2>err | head -n 1 >out
  ((PIPESTATUS[0] == 1)) || fail "the exit status is not 1"
  expect_one_message "Broken pipe"
}

test_no_output_replaces_an_input_a_script_or_another_output() {
  cp "$ROOT/tests/scenarios/data/crossroads.osm" map.osm
  echo 'byway.test("a", function() end)' | tee a_test.lua >b_test.lua
  expect_refusal 2 "--save would replace the input" run map.osm --save ./map.osm
  expect_refusal 2 "--trace would replace the input" run map.osm --trace map.osm
  expect_refusal 2 "--junit would replace a script" test --junit ./*_test.lua
  expect_refusal 2 "--trace and --save would both write" run ring --trace both --save ./both
  expect_refusal 2 "--save takes FILE.byway, not '-'" run ring --save -
  expect_exit 0 run ring --seconds 1 --trace /dev/null --save /dev/null
}

test_a_flag_that_would_do_nothing_is_refused() {
  expect_refusal 2 "--seconds does not go with --merge" sweep --merge part --seconds 60 -o merged
  expect_refusal 2 "--vary does not go with --merge" sweep part --vary a=1,2 --merge -o merged
  expect_refusal 2 "--interval goes with --stats" run ring --interval 60
  expect_refusal 2 "--set does not go with --test" run a_test.lua --test a --set lanes=2
}

test_a_file_named_as_a_bundled_world_is_no_input() {
  touch ring
  expect_exit 0 run ring --seconds 0 --trace ring
  expect_refusal 2 "--trace would replace the input" run ./ring --trace ring
}

test_a_file_may_go_in_a_folder_that_another_flag_makes() {
  expect_exit 0 run ring --seconds 0 --size 64x64 --stats a --save a/a.byway --frames b --gif b/b.gif \
    --output c --sound c/c.wav
  expect_refusal 2 "would both write" run ring --stats new --trace new/both --save new/both
}

run_tests
