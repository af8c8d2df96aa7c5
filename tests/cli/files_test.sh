#!/usr/bin/env bash
# Opening, saving and remembering, in the real window.
# shellcheck source=tests/cli/window_helpers.sh
source "$(dirname "$0")/window_helpers.sh"

# Usage: expect_console LUA TEXT
# The probe's `say` prints to standard error, where the console's own `print` does not.
expect_console() {
  enter grave "byway.view.memory('probe').say($1)"
  xdotool key Escape
  wait_for grep -qxF -- "said $2" err
}

test_a_world_is_saved_reopened_and_listed_among_the_recent() {
  open_window
  enter grave 'byway.map.edit("Add", function() byway.map.road(byway.map.node(50, 50), byway.map.node(150, 50)) end)'
  xdotool key Escape
  enter ctrl+s "$PWD/my town"
  wait_for test -s 'my town.byway'
  xdotool key ctrl+n
  wait_for has_title 'New world'
  enter ctrl+k 'open a file'
  xdotool type --delay 2 "$PWD/probe.lua.missing"
  xdotool key Return ctrl+a
  xdotool type --delay 2 "$PWD/my town.byway"
  xdotool key Return
  wait_for has_title Crossroads
  expect_console '#byway.map.roads(), byway.window.recent()[1], byway.saves.recovery()' "5 $PWD/my town.byway nil"
  close_window
}

test_a_bad_file_leaves_the_world_running_and_a_mod_is_added_to_it() {
  echo '<osm>' >broken.osm
  echo 'print("the mod is here")' >added.lua
  open_window
  enter ctrl+k 'open a file'
  enter ctrl+a "$PWD/broken.osm"
  wait_for grep -q '^Not opened: .*broken.osm' err
  enter ctrl+k 'add a mod'
  enter ctrl+a "$PWD/added.lua"
  wait_for grep -q 'the mod is here' err
  expect_console "(pcall(byway.window.open, '$PWD/probe.lua')), (pcall(byway.window.pick_list, '.'))" 'false false'
  has_title Crossroads || fail "the world has changed"
  close_window
}

test_quitting_keeps_unsaved_work_and_the_preferences() {
  open_window
  enter grave 'byway.map.edit("Add", function() byway.map.road(byway.map.node(50, 50), byway.map.node(150, 50)) end)'
  enter ctrl+a 'byway.window.remember("scale", 0.75)'
  wait_for shows width 'v == 640'
  close_window
  WORLD=ring open_window --seed 2
  wait_for shows width 'v == 640'
  enter ctrl+k 'unsaved work'
  wait_for has_title Crossroads
  expect_console '#byway.map.roads()' 5
  close_window
}

test_a_restart_takes_the_new_settings_and_a_rewind_goes_back() {
  open_window
  enter grave 'byway.set("rule", "roundabout")'
  xdotool key Escape F5
  expect_console 'byway.watch.junction_at(0, 0, 1).kind' roundabout
  xdotool key bracketright bracketright bracketright bracketright
  wait_for shows time 'v > 12'
  xdotool key space
  wait_for shows paused v
  local time
  time=$(probe time)
  xdotool key comma
  wait_for shows time "v < $time - 9.8 && v > $time - 10.2"
  close_window
}

test_one_key_records_a_gif_and_a_chart_is_exported() {
  open_window
  xdotool key g
  wait_for shows time "v > $(probe time) + 0.5"
  wait_for_frames 3
  xdotool key g
  wait_for grep -q '^Saved byway-.*gif$' err
  (($(identify byway-*.gif | grep -c 480x300) > 1)) || fail "the GIF does not have several frames"
  xdotool key c mousemove --window "$window" 372 116 click 1
  wait_for test -s data/byway/output/byway/traffic-001.csv
  expect_text data/byway/output/byway/traffic-001.csv time_s,vehicles,mean_speed_kmh
  close_window
}

run_tests
