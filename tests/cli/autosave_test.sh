#!/usr/bin/env bash
# What a window that is killed leaves behind.
# shellcheck source=tests/cli/window_helpers.sh
source "$(dirname "$0")/window_helpers.sh"

has_autosave() {
  compgen -G 'data/byway/autosaves/*.byway' >/dev/null
}

test_a_killed_window_leaves_its_edits_to_be_recovered() {
  open_window --seed 1
  enter grave 'byway.map.road(byway.map.node(50, 50), byway.map.node(150, 50))'
  wait_for has_autosave
  enter ctrl+a "byway.view.memory('probe').say(byway.saves.recovery())"
  wait_for grep -qx "said nil" err
  kill -KILL "$player"
  wait "$player" 2>/dev/null
  WORLD=ring open_window --seed 1
  enter grave "byway.view.memory('probe').say(byway.saves.recovery().title)"
  wait_for grep -qx "said Crossroads" err
  close_window
  expect_exit 0 run data/byway/autosaves/*.byway --seconds 5 --json
  expect_json roads == 5
}

run_tests
