#!/usr/bin/env bash
# The window, on an X server of its own, worked by a pointer and keys; and pictures drawn with no display.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
ASPHALT='#4b4f57' ALARM='#b3261e' MAGENTA='#ff00ff'

# Writes probe.lua, a mod that prints what the window shows in every frame.
write_probe() {
  cat >probe.lua <<'END'
byway.define.widget("probe", {
  update = function()
    local status, fastest = byway.view.status(), 0
    for _, vehicle in ipairs(byway.traffic.vehicles()) do
      fastest = math.max(fastest, vehicle.speed)
    end
    local x, y = byway.view.to_world(100, 100)
    local facts = "time=%g zoom=%g x=%g y=%g width=%g height=%g paused=%d speed=%g fastest=%g end"
    local width, height = byway.view.size()
    local paused = status.paused and 1 or 0
    print("probe " .. facts:format(byway.time(), status.pixels_per_metre, x, y, width, height, paused, status.speed, fastest))
  end,
})
END
}

# Usage: probe NAME
probe() {
  grep '^probe.* end$' err | tail -n 1 | sed "s/.* $1=\([^ ]*\).*/\1/"
}

# Usage: shows NAME CONDITION, where the condition is awk's and calls the value v.
shows() {
  local value
  value=$(probe "$1")
  [[ $value ]] && awk -v v="$value" "BEGIN { exit !($2) }"
}

frames_reach() {
  (($(grep -c '^probe' err) >= $1))
}

wait_for_frames() {
  wait_for frames_reach $(($(grep -c '^probe' err) + $1))
}

# Usage: open_window ARGUMENT...
# At 4 pixels to a metre, the probe's pixel lies at -35, 12.5.
open_window() {
  Xvfb -displayfd 3 -screen 0 1000x700x24 -nolisten tcp -noreset 3>display 2>/dev/null &
  server=$!
  trap 'kill $server ${player-} 2>/dev/null' EXIT
  wait_for test -s display
  DISPLAY=:$(<display)
  export DISPLAY
  export XDG_CONFIG_HOME=$PWD/config XDG_DATA_HOME=$PWD/data
  write_probe
  touch err
  # SDL starts D-Bus for any window, and never frees what that allocates.
  echo 'leak:libdbus-1' >leaks
  LSAN_OPTIONS=suppressions=$PWD/leaks:print_suppressions=0 DBUS_SESSION_BUS_ADDRESS=disabled: \
    "$BYWAY" crossroads --mod probe.lua --size 480x300 --view 0,0,120 "$@" >out 2>err &
  player=$!
  wait_for_frames 1
  window=$(xdotool search --name 'Crossroads - byway')
  xdotool mousemove --window "$window" 100 100 windowfocus "$window"
  wait_for_frames 2
}

close_window() {
  xdotool key ctrl+q
  wait_for eval "! kill -0 $player 2>/dev/null"
  wait "$player" || fail "the exit status is $?"
  unset player
}

# Usage: has_colour FILE COLOUR, which is true for 50 pixels or more.
has_colour() {
  convert "$1" -alpha off -fuzz 4% -fill black +opaque "$2" -fill white +opaque black -format '%[fx:mean*w*h>=50]' info: |
    grep -q 1
}

window_has() {
  import -silent -window "$window" window.png && has_colour window.png "$1"
}

window_lacks() {
  import -silent -window "$window" window.png && ! has_colour window.png "$1"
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

test_a_failing_widget_is_switched_off_and_the_rest_go_on() {
  echo 'byway.define.widget("broken", { draw = function() error("no ink") end })' >mod.lua
  open_window --mod mod.lua --scale 2
  wait_for window_has "$ALARM"
  expect_one_message "mod.lua:1: no ink ('draw' of the widget 'broken' is switched off)"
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

run_tests
