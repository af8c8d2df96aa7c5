#!/usr/bin/env bash
# The manual says what the program does, and its examples run as written.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

# Usage: write_script PAGE
# Turns a page into a shell script that writes each block of Lua where its first line says, and runs the page's own
# `byway run`, `test` and `mod new` lines in order. A block that names no file is a piece of a world's script.
write_script() {
  awk '/^```/ {
      if (kind == "lua") print "END_OF_BLOCK"
      kind = substr($0, 4); file = ""; next
    }
    kind == "lua" && !file {
      named = $0 ~ /^-- [^ ]*\.lua$/
      file = named ? $2 : "piece" ++pieces ".lua"
      print "mkdir -p $(dirname " file ") && echo " file " >>written && cat >" file " <<\"END_OF_BLOCK\""
      if (!named) print "require(\"stage\")"
    }
    kind == "csv" { print >"counts.csv" }
    kind == "lua" { print }
    kind == "sh" && runs_commands && /^byway (run|test|mod new) / { sub(/^byway/, "expect_exit 0"); print }' \
    runs_commands="$([[ ${1##*/} == mod*.md ]] && echo 1)" "$1" >page.sh
}

# What a piece may take for granted: a crossroads `node`, and its roads by their bearing.
write_stage() {
  echo 'local cross = require("study.layouts").cross({})
    node, east, north, west, south = cross.centre, cross.roads.east, cross.roads.north, cross.roads.west, cross.roads.south
    map, traffic, define = byway.map, byway.traffic, byway.define' >stage.lua
}

test_every_example_in_the_manual_runs() {
  local page file
  for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
    grep -q '^```lua' "$page" || continue
    mkdir "${page##*/}" && cd "${page##*/}" || exit
    write_stage
    write_script "$page"
    # shellcheck source=/dev/null
    source page.sh
    if grep -q town.osm page.sh && ! ln -s "$(realpath -qe "$SHARED/data/towns/london.osm.pbf")" town.osm 2>/dev/null; then
      echo "skipped: ../shared/data is not here"
      : >written
    fi
    while read -r file; do
      if grep -q "^expect_exit 0 .* ${file%%/*}\\b" page.sh; then
        continue
      elif [[ $file == *_test.lua ]]; then
        expect_exit 0 test "$file"
      else
        expect_exit 0 run "$file" --seconds 2
      fi
    done <written
    cd ..
  done
}

test_the_manual_names_every_flag_and_every_key() {
  expect_exit 0 --help
  local word
  while read -r word; do
    expect_text "$ROOT/docs/commands.md" "\`$word"
  done < <(grep -o -- '--[a-z-]*' out)
  expect_exit 0 run crossroads --seconds 0 --json
  while read -r word; do
    expect_text "$ROOT/docs/formats.md" "\`$word\`"
  done < <(grep -o '[a-z_]*":' out | tr -d '":')
}

# Prints the anchor of each heading, as a forge makes it.
list_anchors() {
  sed -n 's/^#\+ //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd 'a-z0-9_\n-'
}

test_every_link_leads_somewhere_and_every_page_is_listed() {
  local page link target
  for page in "$ROOT"/*.md "$ROOT"/docs/*.md; do
    while read -r link; do
      target=$page
      [[ $link == '#'* ]] || target=${page%/*}/${link%#*}
      [[ -f $target ]] || fail "$page links to $link, which is not there"
      [[ $link != *'#'* ]] || grep -qxF -- "${link#*#}" <(list_anchors "$target") || fail "$page links to $link"
    done < <(grep -oP '\]\(\K(?!https?:)[\w./#-]+(?=\))' "$page")
    [[ $page != "$ROOT"/docs/* ]] || expect_text "$ROOT/README.md" "(docs/${page##*/})"
  done
}

test_the_reference_is_up_to_date() {
  expect_exit 0 api
  tail -n +2 "$ROOT/docs/api.md" | diff - out >err ||
    fail "docs/api.md is stale. Refresh it with: (echo '# The Lua API' && build/release/byway api) >docs/api.md"
}

run_tests
