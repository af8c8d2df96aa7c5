#!/usr/bin/env bash
# The manual says what the program does, and its examples run as written.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

test_the_examples_for_modders_run() {
  mkdir calm
  awk '/^```/ { kind = substr($0, 4); file = kind == "sh" ? "commands" : ""; next }
    kind == "lua" && !file { file = $2 }
    file { print >>file }' "$ROOT/docs/modding.md"
  [[ -s commands ]] || fail "it has no commands"
  local words
  while read -ra words; do
    expect_exit 0 "${words[@]:1}"
    expect_empty err
  done <commands
}

test_the_manual_names_every_flag_and_every_key() {
  expect_exit 0 --help
  local word
  while read -r word; do
    expect_text "$ROOT/docs/commands.md" "\`$word"
  done < <(grep -o -- '--[a-z]*' out)
  expect_exit 0 run crossroads --seconds 0 --json
  while read -r word; do
    expect_text "$ROOT/docs/commands.md" "\`$word\`"
  done < <(grep -o '[a-z_]*":' out | tr -d '":')
}

test_the_reference_is_up_to_date() {
  expect_exit 0 api
  tail -n +2 "$ROOT/docs/api.md" | diff - out >err ||
    fail "docs/api.md is stale. Refresh it with: (echo '# The Lua API' && build/release/byway api) >docs/api.md"
}

run_tests
