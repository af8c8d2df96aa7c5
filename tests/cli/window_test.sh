#!/usr/bin/env bash
# The window, on an X server of its own, worked by a pointer and keys; and pictures drawn with no display.
# shellcheck source=tests/cli/window_helpers.sh
source "$(dirname "$0")/window_helpers.sh"

ASPHALT='#4b4f57' ALARM='#b3261e' MAGENTA='#ff00ff'

has_moved_within_a_step() {
  awk '$1 == "busy" { found = found || ($3 == time && $4 != x); time = $3; x = $4 } END { exit !found }' err
}

test_the_camera_follows_the_pointer_the_keys_and_the_window() {
  open_window
  wait_for window_has "$ASPHALT"
  xdotool mousedown 1 mousemove_relative 40 20 mouseup 1
  wait_for shows x 'v == -45'
  wait_for shows y 'v == 17.5'
  xdotool mousemove --window "$window" 100 100 click 4
  wait_for shows zoom 'v == 5'
  shows x 'v == -45' || fail "the place under the pointer has moved"
  xdotool key Right
  wait_for shows x 'v > -40'
  xdotool key f
  wait_for shows zoom 'v < 2'
  xdotool windowsize "$window" 600 400
  wait_for shows width 'v == 600'
  wait_for shows height 'v == 400'
  close_window
}

test_the_world_pauses_steps_and_speeds_up() {
  open_window
  wait_for shows time 'v > 0'
  xdotool key space
  wait_for shows paused v
  local time
  time=$(probe time)
  wait_for_frames 10
  shows time "v == $time" || fail "the paused world goes on"
  xdotool key period
  wait_for shows time "v > $time"
  wait_for_frames 5
  shows time "v < $time + 0.15" || fail "a single step takes more than 0.1 s"
  xdotool key bracketright bracketright space
  wait_for shows speed 'v == 4'
  wait_for shows time "v > $time + 2"
  close_window
}

test_a_saved_mod_changes_the_traffic_and_a_mistake_is_shown() {
  touch mod.lua
  open_window --mod mod.lua --vehicles 20
  xdotool key bracketright bracketright
  wait_for shows fastest 'v > 5'
  echo 'byway.define.driver("idm", { extends = "idm", accelerate = function() return -4 end })' >mod.lua
  wait_for shows fastest 'v == 0'
  printf '\nthis is not Lua\n' >mod.lua
  wait_for grep -q '^byway: mod.lua:2: ' err
  wait_for window_has "$ALARM"
  wait_for shows time "v > $(probe time) + 1"
  echo "byway.define.vehicle('car', { extends = 'car', colours = { '$MAGENTA' } })" >mod.lua
  wait_for window_lacks "$ALARM"
  wait_for shows fastest 'v > 5'
  wait_for window_has "$MAGENTA"
  close_window
}

# The mod's widget speaks only in frames that fall within its callback, and says where the camera is.
test_the_camera_and_the_keys_work_during_a_slow_step() {
  cat >mod.lua <<'END'
local is_busy, long, longer = false, ("a"):rep(1e5), ("a"):rep(1e5 + 1)
byway.every(0.1, function()
  is_busy = true
  for _ = 1, 2e5 do
    assert(long < longer)
  end
  is_busy = false
end)
byway.define.widget("busy", {
  update = function()
    if is_busy then
      print("busy at " .. byway.time() .. " " .. byway.view.to_world(100, 100))
    end
  end,
})
END
  open_window --mod mod.lua
  xdotool keydown Right
  wait_for has_moved_within_a_step
  xdotool keyup Right key space
  wait_for shows paused v
  close_window
}

test_the_window_follows_the_desktops_density() {
  echo 'Xft.dpi: 192' >resources
  XENVIRONMENT=$PWD/resources open_window
  [[ $(xdotool getwindowgeometry "$window") == *960x600 ]] || fail "the window is not twice as large"
  shows width 'v == 480' || fail "the interface is not magnified"
  close_window
}

test_the_window_outlives_a_program_that_was_dragging_a_file() {
  open_window
  "$ROOT/tests/cli/drag_from_nowhere.py" "$window" || fail "nothing can be dragged"
  wait_for_frames 5
  close_window
}

test_a_failing_widget_is_switched_off_and_the_rest_go_on() {
  echo 'byway.define.widget("broken", { draw = function() error("no ink") end })' >mod.lua
  open_window --mod mod.lua --scale 2
  wait_for window_has "$ALARM"
  expect_one_message "mod.lua:1: no ink ('draw' of the widget 'broken' is switched off"
  xdotool key p
  wait_for grep -q '^Saved byway-' err
  [[ $(identify -format '%wx%h' byway-*.png) == 960x600 ]] || fail "the picture is not at double density"
  close_window
}

test_with_no_display_it_leaves_a_summary_and_a_picture() {
  write_crossroads
  mv cross.lua "no_display_$$.lua"
  expect_exit 0 "no_display_$$.lua" --size 320x200 --view 0,0,100
  expect_text err "there is no display"
  [[ -s out ]] || fail "there is no summary"
  mv "$(sed -n 's/.*its picture is in //p' err)" picture.png || fail "it does not say where the picture is"
  has_colour picture.png "$ASPHALT" || fail "the picture shows no street"
}

test_a_screenshot_shows_a_vehicle_where_the_trace_has_it() {
  cat >mod.lua <<END
byway.define.look("dot", {
  parts = function()
    return { { box = { { -0.5, -0.5 }, { 0.5, 0.5 } }, colour = "$MAGENTA" } }
  end,
})
byway.define.vehicle("car", { extends = "car", look = "dot" })
END
  local run=(run crossroads --mod mod.lua --vehicles 1 --seconds 12) place
  expect_exit 0 "${run[@]}" --trace -
  place=$(tail -n 1 out | cut -d, -f6,7)
  expect_exit 0 "${run[@]}" --screenshot shot.png --view "$place,40" --size 400x300 --scale 2
  [[ $(identify -format '%wx%h' shot.png) == 800x600 ]] || fail "the picture has the wrong size"
  convert shot.png -crop 8x8+396+296 middle.png
  has_colour middle.png "$MAGENTA" || fail "the rear axle is not in the middle of the picture"
}

test_a_bad_look_is_reported_with_its_place() {
  echo 'byway.define.look("car", { parts = function() return { { colour = "#000000" } } end })' >mod.lua
  expect_exit 1 run crossroads --mod mod.lua --seconds 1 --screenshot shot.png --size 64x64
  expect_one_message "mod.lua:1: a part needs a 'box', an 'outline' or a 'line'"
}

test_a_gif_holds_every_step_and_ends_as_the_screenshot_does() {
  expect_exit 0 run crossroads --seconds 0.5 --size 240x160 --view 0,0,300 --gif film.gif --screenshot last.png
  [[ $(identify -format '%T ' film.gif) == '10 10 10 10 10 10 ' ]] || fail "there are not six frames of 0.1 s"
  convert film.gif -coalesce -delete 0--2 frame.png
  [[ $(compare -metric AE -fuzz 10% frame.png last.png null: 2>&1) -lt 20 ]] || fail "the last frame is not the last step"
  expect_refusal 1 "cannot write no/film.gif" run crossroads --gif no/film.gif
}

test_the_bench_counts_vehicles_and_draw_calls() {
  expect_exit 0 bench ring --vehicles 5 --filter frame --size 200x200 --json
  expect_json vehicles_in_view '>=' 4
  expect_json draw_calls '>' 2
  expect_json draw_calls '<' 100
  expect_json frame_median_ms '>' 0
  expect_refusal 1 "no benchmark has 'nonsense'" bench ring --vehicles 0 --size 64x64 --filter nonsense
}

run_tests
