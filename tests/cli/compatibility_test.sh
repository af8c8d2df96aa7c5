#!/usr/bin/env bash
# Every name that scripts and other programs may depend on is still there. tests/names lists them.
# Run this with RECORD=1 to add the names that are new. It never takes one out.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

export LC_ALL=C

# Usage: expect_kept LIST
# Compares the list with what the function list_LIST prints.
expect_kept() {
  local list=$ROOT/tests/names/$1.txt
  "list_$1" | sort -u >present
  [[ ! ${RECORD-} ]] || sort -u -o "$list" "$list" present
  [[ -s $list ]] || fail "$list is empty"
  comm -23 "$list" present >gone
  [[ ! -s gone ]] || fail "these are gone from $1: $(paste -sd , gone)"
}

# Usage: expect_exactly LIST
# A name that is not in the list could later go unnoticed.
expect_exactly() {
  expect_kept "$1"
  comm -13 "$ROOT/tests/names/$1.txt" present >new
  [[ ! -s new ]] || fail "these are new in $1, so run this test with RECORD=1: $(paste -sd , new)"
}

list_api() {
  "$BYWAY" api --types | awk '
    $1 == "---@class" { class = $2; sub(/:$/, "", class) }
    $1 == "---@field" { sub(/\?$/, "", $2); print class "." $2 }
    $1 == "function" { sub(/\(.*/, "", $2); print $2 "()" }
    /^---@overload fun\(event: "/ { split($0, parts, "\""); print "event " parts[2] }'
}

list_flags() {
  local command
  for command in $("$BYWAY" --complete help "" | cut -f 1); do
    "$BYWAY" --complete "$command" - | cut -f 1 | sed "s/^/$command /"
  done
}

# Usage: list_json_keys NAME <JSON
list_json_keys() {
  lua5.4 -e "local function list(path, object)
    for key, value in pairs(object) do
      local name = type(key) == 'number' and path .. '[]' or path .. '.' .. key
      print(name)
      if type(value) == 'table' then list(name, value) end
    end
  end
  list('$1', require('dkjson').decode(io.read('a')))"
}

# The bench also times each system by its name, and those may change.
list_keys() {
  "$BYWAY" run crossroads --seconds 1 --vehicles 5 --json --set air=true --set air_probes=15,15 | list_json_keys run
  "$BYWAY" bench crossroads --seconds 1 --vehicles 5 --json --filter traffic | list_json_keys bench |
    awk '!/_ns$/ || /update_ns$/'
  "$BYWAY" vectorize "$ROOT/tests/scenarios/data/cover.asc" -o - 2>err | list_json_keys vectorize
}

# A column keeps its place as well as its name.
list_columns() {
  "$BYWAY" run crossroads --seconds 1 --trace trace.csv --stats . >out
  "$BYWAY" sweep crossroads --seconds 1 --seeds 1-2 -o . >out 2>err
  awk -F , 'FNR == 1 { for (i = 1; i <= NF; i++) printf "%s %02d %s\n", FILENAME, i, $i }' ./*.csv | cut -c 3-
}

list_worlds() {
  "$BYWAY" --complete run "" | grep -v '^:' | cut -f 1
}

test_the_lua_api() { expect_exactly api; }
test_commands_and_flags() { expect_exactly flags; }
test_json_keys() { expect_kept keys; }
test_csv_columns() { expect_exactly columns; }
test_bundled_worlds() { expect_exactly worlds; }

run_tests
