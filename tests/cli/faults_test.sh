#!/usr/bin/env bash
# A full disk, a read-only folder, a closed pipe, an interrupt, a kill and no GL: each gives one clear message, and
# leaves whatever was saved before as it was.
# shellcheck source=tests/cli/window_helpers.sh
source "$(dirname "$0")/window_helpers.sh"

RUN="run cross.lua --vehicles 5 --size 64x64"
ALL_AT_ONCE="--save kept/a.byway --screenshot kept/a.png --gif kept/a.gif --sound kept/a.wav --stats kept"

# Each line is a command that writes within the folder `kept`.
list_writers() {
  local flag
  for flag in "--save kept/a.byway" "--screenshot kept/a.png" "--gif kept/a.gif" "--sound kept/a.wav" \
    "--trace kept/a.csv" "--stats kept" "--frames kept/frames" "--mod replacing.lua --output kept" \
    "--mod adding.lua --output kept"; do
    echo "$RUN --seconds 1 $flag"
  done
  echo "test one_test.lua --junit kept/a.xml"
  echo "vectorize cover.asc -o kept/a.geojson"
  echo "sweep cross.lua --vehicles 5 --seconds 1 --seeds 1-2 -o kept/sweep"
  echo "mod new kept/mod"
  echo "mod enable reservation"
}

list_printers() {
  printf '%s\n' "$RUN --seconds 1" "$RUN --seconds 1 --json" "$RUN --seconds 1e7 --trace -" "test one_test.lua --watch" \
    "vectorize cover.asc -o -" "bench cross.lua --vehicles 5 --seconds 1 --filter traffic" "mod list" api --help \
    --version
}

write_inputs() {
  write_crossroads
  cp "$ROOT/tests/scenarios/data/cover.asc" .
  echo 'byway.test("one", function(sim) sim.equal(byway.time(), 0) end)' >one_test.lua
  echo 'byway.write("log.txt", "new")' >replacing.lua
  echo 'byway.write("log.txt", ("new"):rep(1000), true)' >adding.lua
}

write_earlier_work() {
  write_inputs
  ln -s kept data # the user's own folder
  mkdir -p kept/{replacing,adding,byway}
  echo "earlier work" | tee kept/a.{byway,png,gif,wav,csv,xml,geojson} kept/{roads,turns,trips,detectors}.csv \
    kept/{replacing,adding}/log.txt kept/byway/mods.txt >/dev/null
  list_kept >before
}

list_kept() {
  find kept -type f -exec cksum {} + | sort
}

expect_nothing_lost() {
  list_kept | diff before - >out || fail "$1 has changed what was there"
}

# Usage: expect_failure CAUSE WHAT COMMAND...
# What it prints goes through pipes, which no limit on files holds.
expect_failure() {
  { "${@:3}" 2>&3 </dev/null | cat >out; } 3>&1 | cat >err
  (($? == 1)) || fail "$2: the exit status is not 1"
  expect_one_message "$1"
}

# Usage: with_room KILOBYTES ARGUMENT...
with_room() (
  ulimit -f "$1"
  MESA_SHADER_CACHE_DISABLE=true exec "$BYWAY" "${@:2}"
)

test_a_full_disk_loses_nothing() {
  write_earlier_work
  local words
  while read -ra words; do
    expect_failure "File too large" "${words[*]}" with_room 0 "${words[@]}"
    expect_text err "cannot write "
    expect_nothing_lost "${words[*]}"
  done < <(list_writers)
  expect_exit 0 mod new kept/mod
}

test_a_disk_that_fills_leaves_no_half_line_and_no_mixed_tables() {
  write_earlier_work
  expect_failure "File too large" adding with_room 1 run cross.lua --mod adding.lua --output kept
  expect_nothing_lost "a mod that adds to a file"
  ln -sf /dev/full kept/trips.csv
  list_kept >before
  expect_failure "trips.csv: No space left" --stats "$BYWAY" run cross.lua --stats kept
  expect_nothing_lost --stats
}

test_a_disk_that_fills_ends_a_long_run_at_once() {
  write_inputs
  expect_failure "cannot write a.wav" --sound with_room 8 run cross.lua --seconds 20000 --pace 10 --sound a.wav
}

# Permissions do not hold root until it gives up the power to override them.
as_a_user() {
  if ((EUID == 0)); then
    setpriv --bounding-set=-dac_override,-dac_read_search --inh-caps=-dac_override,-dac_read_search "$@"
  else
    "$@"
  fi
}

test_a_read_only_folder_is_refused_before_the_work() {
  write_earlier_work
  chmod -R a-w kept
  trap 'chmod -R u+w kept' EXIT
  if ! as_a_user true || as_a_user mkdir kept/tried 2>/dev/null; then
    echo "skipped: no folder can be made read-only here"
    return
  fi
  local words
  while read -ra words; do
    expect_failure "Permission denied" "${words[*]}" as_a_user "$BYWAY" "${words[@]}"
    grep -qE 'kept/|data/' err || fail "the place is not named"
  done < <(list_writers | sed 's/--seconds 1 /--seconds 20000 /')
  expect_nothing_lost "a refusal"
}

to_a_closed_pipe() (
  mkfifo pipe
  exec 4<>pipe
  exec >pipe 4<&-
  rm pipe
  exec "$BYWAY" "$@"
)

to_a_full_disk() {
  "$BYWAY" "$@" >/dev/full
}

test_tests_that_cannot_be_read_are_not_passed_over() {
  write_inputs
  ln -s moved.lua linked_test.lua
  mkdir --mode 0 locked
  as_a_user "$BYWAY" test >out 2>err
  rmdir locked
  expect_text out "FAIL ./linked_test.lua"
  expect_text out "FAIL ./locked"
  expect_text out "1 passed, 2 failed"
}

test_results_that_cannot_be_printed_are_a_failure() {
  write_inputs
  local words
  while read -ra words; do
    expect_failure "Broken pipe" "${words[*]}" to_a_closed_pipe "${words[@]}"
    expect_failure "No space left" "${words[*]}" to_a_full_disk "${words[@]}"
  done < <(list_printers)
}

test_a_closed_stream_spoils_no_file() {
  write_crossroads
  echo 'byway.every(1, function() print("chatter") end)' >>cross.lua
  "$BYWAY" run cross.lua --seconds 3 --trace a.csv >out 2>&- || fail "it needs standard error"
  ! grep chatter a.csv || fail "messages are in the trace"
}

test_an_output_may_be_standard_output_by_its_path() {
  write_inputs
  expect_exit 0 test one_test.lua --junit /dev/stdout
  expect_text out "</testsuite>"
  expect_text out "1 passed, 0 failed"
}

# Usage: stop_when_told SIGNAL ARGUMENT...
# Sends the signal once a script has printed "now".
stop_when_told() {
  : >err
  env --default-signal "$BYWAY" "${@:2}" >out 2>err &
  local program=$!
  wait_for grep -q now err
  kill -s "$1" "$program"
  wait "$program" 2>/dev/null
  (($? == 128 + $(kill -l "$1"))) || fail "it has not ended by the signal $1"
}

test_a_run_that_is_interrupted_or_killed_replaces_nothing() {
  write_earlier_work
  echo 'byway.every(1, function() print("now") end)' >>cross.lua
  local signal words
  read -ra words <<<"$RUN --seconds 20000 $ALL_AT_ONCE"
  for signal in INT TERM HUP KILL; do
    stop_when_told "$signal" "${words[@]}" --trace kept/a.csv
    [[ $signal == KILL ]] || expect_one_message interrupted
    expect_empty out
    expect_nothing_lost "$signal"
  done
  stop_when_told INT "${words[@]}" --trace new.csv
  [[ $(tail -n 1 new.csv | tr -cd , | wc -c) == 13 && ! $(tail -c 1 new.csv) ]] || fail "the trace ends within a row"
}

test_tests_and_a_world_that_is_loading_can_be_interrupted() {
  write_earlier_work
  echo 'byway.test("long", function(sim) print("now") sim.run(1e7) end)' >long_test.lua
  stop_when_told INT test long_test.lua --junit kept/a.xml
  expect_one_message interrupted
  echo 'print("now")' >>cross.lua
  stop_when_told INT run cross.lua --at 1e8 --save kept/a.byway
  expect_one_message interrupted
  expect_nothing_lost "an interrupt"
}

test_an_interrupted_sweep_goes_on_where_it_stopped() {
  write_crossroads
  echo 'if byway.setting("late", { default = false }) then byway.every(1, function() print("now") end) end' >>cross.lua
  local sweep=(sweep cross.lua --vehicles 5 --seconds 5000 --vary "late=false,true" --seeds 1 --jobs 1 -o results)
  stop_when_told INT "${sweep[@]}"
  expect_one_message "the same command goes on"
  expect_exit 0 "${sweep[@]}" --shard 1/2
  expect_text err "1 of 2 runs are there already"
}

test_the_lines_that_the_runs_of_a_sweep_print_stay_whole() {
  write_crossroads
  echo 'byway.every(1, function() for _ = 1, 100 do print("one", "line") end end)' >>cross.lua
  expect_exit 0 sweep cross.lua --vehicles 5 --seconds 100 --seeds 1-4 --jobs 4 -o results
  (($(grep -cx $'one\tline' err) == 40000)) || fail "some are mixed with others"
}

test_without_gl_pictures_are_refused_and_the_rest_works() {
  write_earlier_work
  export MESA_GL_VERSION_OVERRIDE=2.1 __EGL_VENDOR_LIBRARY_FILENAMES=/dev/null
  local flag
  for flag in --screenshot=kept/a.png --gif=kept/a.gif --frames=kept/frames; do
    expect_refusal 1 "OpenGL 3.3 is not available" run cross.lua --seconds 1e8 "$flag"
  done
  expect_nothing_lost "a refusal"
  expect_exit 0 run cross.lua --vehicles 5 --seconds 1 --save a.byway --sound a.wav
}

test_without_a_font_a_picture_is_refused_before_the_run() {
  write_crossroads
  echo 'byway.every(1, function() print("running") end)' >>cross.lua
  BYWAY_FONTS=$PWD expect_refusal 1 "no font found" run cross.lua --seconds 2 --screenshot a.png
  ! grep -q running err || fail "it has run first"
}

# The root of the screen is one.
shows_a_window() {
  (($(xdotool search --onlyvisible --class '' 2>/dev/null | wc -l) > 1))
}

test_without_gl_the_window_says_so_and_a_launcher_gets_a_dialog() {
  start_server
  export MESA_GL_VERSION_OVERRIDE=2.1 LSAN_OPTIONS=suppressions=$PWD/leaks:print_suppressions=0
  export DBUS_SESSION_BUS_ADDRESS=disabled:
  expect_refusal 1 "OpenGL 3.3 is not available" crossroads
  : >err
  "$BYWAY" crossroads --dialogs >out 2>err &
  player=$!
  wait_for grep -q "OpenGL 3.3" err
  wait_for shows_a_window
}

test_an_interrupted_window_keeps_its_unsaved_work() {
  open_window --seed 1
  enter grave 'byway.map.road(byway.map.node(50, 50), byway.map.node(150, 50)) byway.view.memory("probe").say("drawn")'
  wait_for grep -qx "said drawn" err
  kill -HUP "$player"
  wait "$player" || fail "the exit status is $?"
  expect_one_message "the changes that were not saved are kept in"
  expect_exit 0 run data/byway/autosaves/*.byway --seconds 0 --json
  expect_json roads == 5
}

test_a_window_that_cannot_save_says_so_and_goes_on() {
  touch data
  open_window --seed 1
  enter grave 'byway.map.road(byway.map.node(50, 50), byway.map.node(150, 50))'
  wait_for grep -q "autosave failed: cannot make the folder" err
  wait_for_frames 2
  kill "$player"
  wait "$player"
  expect_one_message "the last changes could not be kept"
}

run_tests
