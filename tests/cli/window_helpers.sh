# shellcheck shell=bash
# What the tests of the real window share: an X server for each, and a mod that prints what the window shows.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "${BASH_SOURCE[0]}")/helpers.sh"

unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER

# Writes probe.lua, a mod that prints what the window shows in every frame.
write_probe() {
  cat >probe.lua <<'END'
byway.view.memory("probe").say = function(...)
  local words = table.pack(...)
  for index = 1, words.n do
    words[index] = tostring(words[index])
  end
  print("said " .. table.concat(words, " "))
end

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

start_server() {
  Xvfb -displayfd 3 -screen 0 1300x750x24 -nolisten tcp -noreset 3>display 2>/dev/null &
  server=$!
  trap 'kill $server ${player-} 2>/dev/null' EXIT
  wait_for test -s display
  DISPLAY=:$(<display)
  export DISPLAY XDG_CONFIG_HOME=$PWD/config
  mkdir -p config/byway
  echo quality=low >config/byway/preferences
  write_probe
  # SDL starts D-Bus for any window, and never frees what that allocates.
  echo 'leak:libdbus-1' >leaks
}

# Usage: open_window ARGUMENT...
# It shows $WORLD, or the crossroads. At 4 pixels to a metre, the probe's pixel lies at -35, 12.5.
open_window() {
  [[ ${server-} ]] || start_server
  : >err
  LSAN_OPTIONS=suppressions=$PWD/leaks:print_suppressions=0 DBUS_SESSION_BUS_ADDRESS=disabled: \
    "$BYWAY" "${WORLD:-crossroads}" --mod probe.lua --size 480x300 --view 0,0,120 "$@" >out 2>err &
  player=$!
  wait_for_frames 1
  window=$(xdotool search --name ' - byway')
  xdotool mousemove --window "$window" 100 100 windowfocus "$window"
  wait_for_frames 2
}

# Usage: enter KEY TEXT, which types into whatever the key opens.
enter() {
  xdotool key "$1"
  xdotool type --delay 2 -- "$2"
  xdotool key Return
}

has_title() {
  [[ $(xdotool getwindowname "$window") == "$1 - byway" ]]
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
