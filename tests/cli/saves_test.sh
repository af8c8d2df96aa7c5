#!/usr/bin/env bash
# Saving a run and resuming it, and saves that cannot be used.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

# Usage: save_midway SECONDS WORLD FLAG...
# Leaves half.byway, and in `straight` the summary of a run twice as long.
save_midway() {
  expect_exit 0 run "${@:2}" --seconds "$((2 * $1))" --json
  mv out straight
  expect_exit 0 run "${@:2}" --seconds "$1" --json --save half.byway
}

# Usage: expect_resumes SECONDS SAVE FLAG...
expect_resumes() {
  expect_exit 0 run "${@:2}" --seconds "$1" --json
  expect_empty err
  local mask='s/"vehicle_updates":[^,]*,"wall_seconds":[^,]*,//'
  [[ $(sed "$mask" out) == "$(sed "$mask" straight)" ]] || fail "it does not end as this: $(<straight)"
}

write_counter() {
  mkdir -p counter
  echo "return { name = 'counter', version = '${1:-1.2}' }" >counter/mod.lua
  cat >counter/init.lua <<'END'
local pace = byway.setting("pace", { default = 1, min = 0.1, max = 2 })
local storage = byway.storage
byway.define.vehicle("counter:cab", { extends = "car", params = { speed_factor = pace } })
byway.migration("first", function() storage.count, storage.migrated = 0, (storage.migrated or 0) + 1 end)
byway.on("vehicle_finished", function() storage.count = storage.count + math.random(10) end)
END
}

test_every_bundled_world_resumes() {
  local script seconds
  seconds=$(by_config 60 3)
  for script in "$ROOT"/scripts/worlds/*.lua; do
    [[ $CONFIG == release || $script == */crash.lua || $script == */onramp.lua ]] || continue
    save_midway "$seconds" "$(basename "$script" .lua)" --seed 3
    expect_resumes "$seconds" half.byway --threads 2
  done
}

test_mixed_traffic_resumes_with_or_without_its_flags() {
  local flags=(--vehicles 40 --mix "car=6,bus=1,semi=1,van=1,bicycle=2,moped=1") seconds
  seconds=$(by_config 100 10)
  save_midway "$seconds" grid "${flags[@]}"
  expect_resumes "$seconds" half.byway
  expect_json vehicle_updates '<=' "$((40 * 10 * seconds))"
  expect_resumes "$seconds" half.byway "${flags[@]}"
}

test_a_map_resumes_without_its_file_and_under_any_name() {
  cp "$ROOT/tests/scenarios/data/crossroads.osm" map.osm
  save_midway 20 map.osm --vehicles 5
  rm map.osm
  mv half.byway 'sauvé.DAT'
  expect_resumes 20 'sauvé.DAT'
}

test_a_save_can_be_saved_over_again_and_again() {
  expect_exit 0 run crossroads --seconds 30 --json --stats whole --interval 20
  mv out straight
  expect_exit 0 run crossroads --seconds 10 --save run.byway --stats part --interval 20
  expect_exit 0 run run.byway --seconds 10 --save run.byway
  expect_resumes 10 run.byway --stats part --interval 20
  diff -r whole part >err || fail "the statistics differ"
}

test_a_world_script_is_carried_with_what_it_read() {
  mkdir -p made/lib elsewhere
  write_crossroads
  echo 'return function(_, state) return byway.time() - state.since > 6 and state.phase % 2 + 1 or state.phase end' >made/lib/plan.lua
  echo 0.7 >made/pace.txt
  cat cross.lua - >made/world.lua <<'END'
define.vehicle("world:cab", { extends = "car", params = { speed_factor = tonumber(byway.read("pace.txt")) } })
map.junction(centre, "signals", { plan = require("lib.plan") })
traffic.flow({ from = west, to = east, per_hour = 900, kind = "world:cab" })
traffic.flow({ from = north, to = east, per_hour = 400 })
END
  save_midway 20 made/world.lua
  echo 'error("half rewritten")' >made/world.lua
  expect_exit 0 run half.byway --seconds 20 --json
  expect_text err "half rewritten"
  [[ $(json hash) == "$(json hash straight)" ]] || fail "the copy was not used"
  rm -r made
  TMPDIR=$PWD/elsewhere expect_resumes 20 half.byway
  [[ -z $(ls elsewhere) ]] || fail "the copy was left behind"
}

test_a_change_to_the_rules_takes_effect() {
  write_counter
  expect_exit 0 run crossroads --mod counter --vehicles 10 --mix counter:cab --seconds 1 --save half.byway
  expect_exit 0 run half.byway --seconds 30 --json
  expect_json mean_speed '>' 5
  expect_exit 0 run half.byway --seconds 30 --json --set pace=0.2
  expect_json mean_speed '<' 4
  expect_refusal 1 "did you mean 'pace'" run half.byway --set pase=1
}

test_a_change_to_the_worlds_junctions_takes_effect() {
  write_crossroads
  cat >>cross.lua <<'END'
map.junction(centre, "roundabout", { radius = 14 })
traffic.flow({ from = west, to = east, per_hour = 600 })
byway.every(1, function()
  local lane = centre.junction.arms[1].exits[1]
  local x, y = lane:point(0)
  print(centre.junction.params.radius, x * x + y * y > 30 ^ 2)
end)
END
  expect_exit 0 run cross.lua --seconds 12 --save half.byway
  expect_text err $'14\tfalse'
  sed -i 's/radius = 14/radius = 24/' cross.lua
  expect_exit 0 run half.byway --seconds 20 --json
  expect_text err $'24\ttrue'
  expect_json collisions == 0
}

test_mods_and_settings_come_with_the_save() {
  write_counter
  save_midway 30 crossroads --mod counter --set pace=0.8 --set rule=roundabout --vehicles 10 --mix counter:cab
  expect_resumes 30 half.byway
  mkdir moved
  mv counter moved
  expect_resumes 30 half.byway --mod moved/counter
  mv half.byway moved
  expect_resumes 30 moved/half.byway
}

test_a_newer_mod_migrates_its_storage_once() {
  write_counter
  expect_exit 0 run crossroads --mod counter --seconds 1 --save old.byway
  write_counter 1.3
  echo 'byway.migration("second", function() print("migrating from", storage.migrated) end)' >>counter/init.lua
  expect_exit 0 run old.byway --seconds 1 --save new.byway
  expect_text err $'migrating from\t1'
  expect_exit 0 run new.byway --seconds 1
  expect_empty err
}

test_a_missing_mod_is_named_and_the_file_is_untouched() {
  write_counter
  expect_exit 0 run crossroads --mod counter --seconds 1 --save half.byway
  cp half.byway before
  rm -r counter
  expect_refusal 1 "cannot open half.byway: it needs the mod 'counter' 1.2" run half.byway --save half.byway
  cmp -s before half.byway || fail "the save has changed"
  expect_exit 0 run half.byway --safe --seconds 1
}

# A header's checksums are those of gzip, which ends with the CRC-32 of what it packed.
test_a_newer_release_is_named_and_the_file_is_untouched() {
  expect_exit 0 run crossroads --seconds 1 --save half.byway
  { head -c 8 half.byway && printf '\2\0\0\0'; } >start
  { cat start && gzip <start | tail -c 8 | head -c 4 && tail -c +17 half.byway; } >newer.byway
  cp newer.byway before
  expect_refusal 1 "cannot open newer.byway: it is from a newer release" run newer.byway --save newer.byway
  cmp -s before newer.byway || fail "the save has changed"
}

test_a_damaged_save_is_refused() {
  expect_exit 0 run crossroads --seconds 5 --save half.byway
  head -c 5000 half.byway >short.byway
  expect_refusal 1 "cannot open short.byway: it is cut short" run short.byway
  cp half.byway flipped.byway
  tail -c 1 short.byway | tr '\0-\377' '\1-\377\0' | dd of=flipped.byway bs=1 seek=4999 conv=notrunc status=none
  expect_refusal 1 "cannot open flipped.byway: it is damaged" run flipped.byway
  touch empty.byway
  expect_refusal 1 "it is empty" run empty.byway
  echo 'byway.map.node(0, 0)' >script.byway
  expect_refusal 1 "it is not a byway save" run script.byway
  mkdir folder.byway
  expect_refusal 1 "it is not a file" run folder.byway
  expect_refusal 1 "cannot open absent.byway" run absent.byway
}

test_a_save_that_cannot_be_written_leaves_the_last_one_whole() {
  mkdir kept
  expect_exit 0 run crossroads --seconds 1 --save kept/half.byway
  cp kept/half.byway before
  (ulimit -f 4 && expect_refusal 1 "cannot write kept/half.byway" run crossroads --save kept/half.byway) || exit
  cmp -s before kept/half.byway || fail "the save has changed"
  [[ $(ls -A kept) == half.byway ]] || fail "a draft was left behind"
  expect_refusal 1 "No space left" run crossroads --seconds 1 --save /dev/full
  expect_refusal 1 "cannot write absent/half.byway" run crossroads --seconds 1e8 --save absent/half.byway
}

test_a_link_is_saved_through() {
  touch real.byway
  ln -s real.byway link.byway
  expect_exit 0 run crossroads --seconds 1 --save link.byway
  [[ -L link.byway && -s real.byway ]] || fail "the link was replaced"
  rm real.byway
  mkdir links
  ln -s ../link.byway links/far.byway
  expect_exit 0 run crossroads --seconds 1 --save links/far.byway
  [[ -L links/far.byway && -L link.byway && -s real.byway ]] || fail "a link to no file yet was replaced"
}

run_tests
