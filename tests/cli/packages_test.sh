#!/usr/bin/env bash
# Making mods, and finding them: manifests, dependencies, the order of loading, and the user's choices.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

# Usage: write_mod FOLDER [MANIFEST_FIELDS [CODE]]
# The mod prints its name as it loads.
write_mod() {
  mkdir -p "$1"
  echo "return { name = '${1##*/}', version = '1.2.0', ${2-} }" >"$1/mod.lua"
  echo "print('${1##*/}') ${3-}" >"$1/init.lua"
}

# Usage: expect_loaded NAMES ARGUMENT...
expect_loaded() {
  expect_exit 0 run ring --seconds 0 "${@:2}"
  [[ $(xargs <err) == "$1" ]] || fail "these were not loaded: $1"
}

test_a_new_mod_passes_its_test_and_runs() {
  expect_exit 0 mod new m
  expect_exit 0 test m
  expect_text out "1 passed, 0 failed"
  expect_exit 0 run town --mod m --seconds 20 --json --set m:limit=10
  expect_json mean_speed '<' 4
  expect_text m/.byway/byway.lua "function byway.define.driver"
  lua5.4 -e 'assert(require("dkjson").decode(io.read("a"))["workspace.library"])' <m/.luarc.json || fail "it is not JSON"
  echo precious >m/init.lua
  expect_refusal 1 "a new folder, or an empty one" mod new m
  expect_text m/init.lua precious
  expect_exit 0 mod new "deep/er/my town-mod/"
  expect_text out "byway test 'deep/er/my town-mod/'"
  expect_text "deep/er/my town-mod/mod.lua" '"my_town_mod"'
  expect_refusal 2 "mod takes one of" mod new
}

test_installed_mods_load_by_name_then_named_ones_each_after_its_dependencies() {
  write_mod data/byway/mods/beta
  write_mod data/byway/mods/alpha "dependencies = { 'gamma >= 1.2', '? absent', '? dormant' }"
  write_mod data/byway/mods/gamma "autoload = false"
  write_mod data/byway/mods/dormant "autoload = false"
  write_mod own "dependencies = { 'beside', '? last' }"
  write_mod beside
  write_mod last
  expect_loaded "gamma alpha beta"
  expect_loaded "gamma alpha beta beside last own" --mod own --mod last --mod ./own/
  expect_loaded "gamma dormant alpha beta" --mod dormant
  expect_loaded "" --safe --mod own
}

test_a_named_copy_takes_the_place_of_an_installed_one() {
  write_mod data/byway/mods/twin
  write_mod work/twin "" "print('draft')"
  expect_loaded "twin draft" --mod work/twin
  write_mod other/twin
  expect_refusal 1 "are both called 'twin'" run ring --mod work/twin --mod other/twin
}

test_the_users_choices_are_remembered() {
  write_mod data/byway/mods/loud
  write_mod data/byway/mods/shy "autoload = false"
  expect_exit 0 mod disable loud
  expect_exit 0 mod enable shy
  expect_loaded shy
  expect_exit 0 mod list
  grep -q '^on  *shy  *1.2.0' out || fail "shy is not listed as on"
  expect_exit 0 mod enable loud
  expect_loaded "loud shy"
  printf '\357\273\277- loud \r\n\r\n+shy' >data/byway/mods.txt
  expect_loaded shy
  expect_refusal 1 "no installed mod called 'lowd'" mod enable lowd
  expect_refusal 1 "did you mean 'loud'?" run ring --mod lowd
}

test_the_example_mods_are_off_until_they_are_asked_for() {
  expect_exit 0 run crossroads --json --safe
  local plain
  plain=$(json hash)
  expect_exit 0 run crossroads --json
  expect_json hash == "$plain"
  expect_exit 0 run crossroads --json --mod reservation
  expect_json signal_controllers == 0
}

test_an_installed_mod_that_fails_is_left_out_with_all_that_it_did() {
  write_mod data/byway/mods/faulty "" "byway.define.driver('idm', { accelerate = function() return 0 end }) error('broken')"
  write_mod data/byway/mods/follower "dependencies = { 'faulty' }"
  write_mod data/byway/mods/garbled "version = = 1"
  expect_exit 0 run crossroads --json --safe
  local plain
  plain=$(json hash)
  expect_exit 1 run crossroads --json
  expect_text err "broken (the mod 'faulty' is left out)"
  expect_text err "the mod 'follower' needs 'faulty'"
  expect_text err "garbled/mod.lua:1:"
  expect_json script_errors == 3
  expect_json hash == "$plain"
}

test_faults_in_a_manifest() {
  local fields
  write_mod other "dependencies = { 'm' }"
  write_mod old
  for fields in "verison = '1'|mod.lua: unknown field 'verison' (did you mean 'version'?)" \
    "version = 'one'|a version is like" "name = 'my mod'|a name is made of" \
    "dependencies = { old = '1' }|is a list" "dependencies = { 'old > 1' }|a dependency is like" \
    "dependencies = { 'absent' }|needs the mod 'absent'" "dependencies = { 'old >= 1.10' }|1.10 or later" \
    "dependencies = { 'other' }|depend on each other" "about = print('x')|mod.lua:1:"; do
    write_mod m "${fields%|*}"
    expect_refusal 1 "${fields#*|}" run ring --mod m
  done
  echo 'name = "m"' >m/mod.lua
  expect_refusal 1 'it must be like: return { name = "m"' run ring --mod m
  printf '\357\273\277return {\r\n name = "m",\r\n version = "1" }\r\n' >m/mod.lua
  expect_loaded m --mod m
}

test_require_reaches_declared_dependencies_only() {
  write_mod library "" "return { word = 'entry' }"
  mkdir library/parts
  echo 'hidden = true return "part"' >library/parts/one.lua
  write_mod user "dependencies = { 'library', '? absent' }" \
    "print(require('library').word, require('library:parts.one'), require('absent'), rawget(_G, 'hidden'))"
  expect_loaded "library user entry part nil nil" --mod user
  write_mod sneak "" "require('library:parts.one')"
  expect_exit 1 run ring --mod library --mod sneak
  expect_text err "list 'library' among the dependencies"
}

test_a_lone_file_may_have_any_name() {
  echo 'print(byway.mods()[2].name)' | tee mod.lua test.lua >"my mod.lua"
  expect_loaded mod --mod mod.lua
  expect_loaded test_mod --mod test.lua
  expect_loaded my_mod --mod "my mod.lua"
}

test_what_is_installed_but_not_used_is_named() {
  mkdir -p data/byway/mods/unpacked/twice
  touch data/byway/mods/{unpacked/twice/init.lua,packed.zip,my-mod.lua,my_mod.lua,reservation.lua}
  expect_exit 0 mod list
  expect_text err "unpacked is no mod"
  expect_text err "packed.zip is no mod"
  expect_text err "are both called 'my_mod'"
  [[ $(grep -c warning err) == 3 ]] || fail "there are other warnings"
}

test_choices_that_cannot_be_read_are_not_written_over() {
  mkdir -p data/byway
  printf '+reservation\n\201\n' | tee before >data/byway/mods.txt
  expect_exit 0 run ring --seconds 0
  expect_text err "warning: cannot read"
  expect_refusal 1 "mods.txt: line 2 is not UTF-8" mod enable speed_camera
  cmp before data/byway/mods.txt || fail "the choices are lost"
}

test_with_no_home_the_current_folder_is_not_taken_for_it() {
  env -u HOME -u XDG_DATA_HOME "$BYWAY" mod list >out 2>err
  expect_text err "put it in /"
}

test_a_linked_script_has_the_folder_of_its_file() {
  mkdir real links
  echo 'print(require("part") .. byway.read("word.txt"))' >real/main.lua
  echo 'return "own "' >real/part.lua
  echo folder >real/word.txt
  echo 'return "wrong"' | tee links/part.lua links/word.txt >links/private.txt
  ln -s ../real/main.lua links/linked.lua
  expect_exit 0 run ring --mod links/linked.lua --seconds 0
  expect_text err "own folder"
  expect_exit 0 run links/linked.lua --seconds 0 --save a.byway
  expect_text err "own folder"
  mv real moved
  expect_exit 0 run a.byway --seconds 0
  expect_text err "own folder"
  mv moved real
  echo 'byway.read("links/private.txt")' >real/main.lua
  expect_refusal 1 "reads only its own folder" run links/linked.lua
}

run_tests
