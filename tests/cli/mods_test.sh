#!/usr/bin/env bash
# Mods change the driving, from the start or as soon as they are saved.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

# Usage: write_driver FILE SPEED
# Saves by renaming, as many editors do.
write_driver() {
  cat >"$1.new" <<END
local idm = byway.definition("driver", "idm")
byway.define.driver("idm", {
  extends = "idm",
  accelerate = function(me, gap, lead_speed)
    return math.min(idm.accelerate(me, gap, lead_speed), $2 - me.speed)
  end,
})
END
  mv "$1.new" "$1"
}

# Usage: write_definitions JUNCTION_RULE VEHICLE_KIND
write_definitions() {
  echo "byway.define.junction('live:rule', { extends = '$1' })" >live.new
  echo "byway.define.vehicle('live:kind', { extends = '$2' })" >>live.new
  mv live.new live.lua
}

# Usage: fastest_is OPERATOR SPEED
# Judges the last rows of the trace so far.
fastest_is() {
  [[ -s trace.csv ]] && tail -n 2000 trace.csv | grep ,car,0,driving, | tail -n 41 | head -n 40 |
    awk -F, "NR > 1 && \$9 > fastest { fastest = \$9 } END { exit !(NR == 40 && fastest $1 $2) }"
}

has_messages() {
  (($(grep -c -- "$2" err) >= $1))
}

has_rows() {
  (($(wc -l <trace.csv) >= $1))
}

# Usage: start_watching ARGUMENT...
start_watching() {
  : >err
  "$BYWAY" "$@" --watch >out 2>err &
  watching=$!
  trap 'kill "$watching" 2>/dev/null' EXIT
}

test_a_mod_overrides_the_driver() {
  write_driver slow.lua 2
  expect_exit 0 run crossroads --seconds 120 --json
  expect_json mean_speed '>' 5
  expect_exit 0 run crossroads --seconds 120 --json --mod slow.lua
  expect_json mean_speed '<' 3
}

test_a_folder_is_a_mod_and_the_last_mod_wins() {
  mkdir folder
  write_driver folder/driver.lua 2
  echo 'require("driver")' >folder/init.lua
  echo 'byway.define.driver("idm", { extends = "gipps" })' >plain.lua
  expect_exit 0 run crossroads --seconds 120 --json --mod plain.lua --mod folder/
  expect_json mean_speed '<' 3
  expect_exit 0 run crossroads --seconds 120 --json --mod folder --mod plain.lua
  expect_json mean_speed '>' 5
}

test_mods_do_not_share_globals() {
  echo 'secret = 1' >first.lua
  echo 'print(secret)' >second.lua
  expect_refusal 1 "second.lua:1: unknown global 'secret'" run crossroads --mod first.lua --mod second.lua
}

test_settings_take_the_type_of_their_default() {
  cat >settings.lua <<'END'
local function show(name, default)
  local value = byway.setting(name, { default = default })
  print(type(value), value)
end
show("count", 1)
show("lit", false)
show("word", "no")
END
  expect_exit 0 run settings.lua --set count=2 --set count=2.5 --set lit=true --set word=a=b
  [[ $(xargs <err) == "number 2.5 boolean true string a=b" ]] || fail "the values are wrong"
}

test_a_saved_mod_is_reloaded_and_a_broken_one_leaves_the_old_running() {
  write_crossroads
  write_driver live.lua 30
  start_watching run cross.lua --mod live.lua --vehicles 8 --seconds 3000 --pace 30 --trace trace.csv
  wait_for fastest_is '>' 6
  write_driver live.lua 2
  wait_for fastest_is '<' 2.1
  printf '\nlocal x = = 1\n' >live.lua
  wait_for has_messages 1 "live.lua:2:"
  sleep 0.5
  wait_for fastest_is '<' 2.1
  write_driver live.lua 30
  wait_for fastest_is '>' 6
}

test_reloading_unchanged_scripts_leaves_the_traffic_as_it_is() {
  write_crossroads
  echo 'map.junction(centre, "roundabout") traffic.keep(12)' >>cross.lua
  expect_exit 0 run cross.lua --seconds 60 --json
  local undisturbed
  undisturbed=$(json hash)
  start_watching run cross.lua --seconds 60 --pace 20 --json
  while kill -0 "$watching" 2>/dev/null; do
    touch cross.lua
    sleep 0.3
  done
  wait "$watching" || fail "the run failed"
  has_messages 1 Reloaded || fail "it was not reloaded"
  expect_json hash == "$undisturbed"
}

test_a_paced_run_does_not_reload_after_its_last_step() {
  write_crossroads
  echo 'map.junction(centre, "roundabout") traffic.keep(12)
    byway.setting("mood", { default = 1 })
    byway.every(1, function() if byway.time() > 4.5 then byway.set("mood", 2) end end)
    byway.on("reload", function() print("reloaded") end)' >>cross.lua
  expect_exit 0 run cross.lua --seconds 5 --json
  local unpaced
  unpaced=$(json hash)
  expect_exit 0 run cross.lua --seconds 5 --pace 10 --json
  expect_json hash == "$unpaced"
  ! grep -q reloaded err || fail "it was reloaded"
}

# Under the sanitizers, this also finds what reloading leaks.
test_kinds_and_rules_can_be_swapped_under_traffic() {
  write_crossroads
  echo 'map.junction(centre, "live:rule") traffic.keep(12, { mix = { car = 1, ["live:kind"] = 1 } })' >>cross.lua
  write_definitions signals van
  start_watching run cross.lua --mod live.lua --seconds 80 --pace 20 --json
  local rules=(priority all_way_stop signals) kinds=(bus bicycle car van) turn=0
  while kill -0 "$watching" 2>/dev/null; do
    write_definitions "${rules[turn % 3]}" "${kinds[turn++ % 4]}"
    sleep 0.3
  done
  wait "$watching" || fail "the run failed"
  has_messages 1 Reloaded || fail "it was not reloaded"
  expect_json collisions == 0
  expect_json arrived '>' 0
}

test_a_reload_under_the_town_passes_the_audit() {
  need_shared tools/audit
  write_driver m.lua 30
  start_watching run town --mod m.lua --set traffic=60 --seconds 3000 --pace 10 --trace trace.csv
  wait_for fastest_is '>' 6
  write_driver m.lua 2
  wait_for fastest_is '<' 2.1
  printf '\nlocal x = = 1\n' >m.lua
  wait_for has_messages 1 "m.lua:2:"
  local failed_at last
  failed_at=$(wc -l <trace.csv)
  wait_for has_rows $((failed_at + 1200))
  kill "$watching"
  last=$(tail -n 200 trace.csv | head -n 1 | cut -d , -f 1)
  awk -F, -v last="$last" 'NR == 1 || $1 <= last + 0 && NF == 14' trace.csv | head -n -1 |
    "$SHARED/tools/audit" "$last" >out || fail "the trace fails the audit"
}

# Each change of the setting brings a reload. From halfway on, one handler is no longer there.
test_a_hundred_reloads_keep_state_and_memory_and_run_no_handler_twice() {
  write_crossroads
  cat >restless.lua <<'END'
local storage, round = byway.storage, byway.setting("round", { default = 0 })
local last = byway.setting("last", { default = 100 })
ballast = ("x"):rep(1e5) .. round
storage.counts = storage.counts or { kept = 0, deleted = 0, migrated = 0, rung = 0 }
local counts = storage.counts
local function count(name) return function() counts[name] = counts[name] + 1 end end
byway.every(0.1, count("kept"))
if round < last / 2 then byway.every(0.1, count("deleted")) end
byway.migration("once", count("migrated"))
byway.on("restless:ring", count("rung"))
byway.after(1.5, "restless:ring")
byway.every(0.1, function()
  if round == 10 or round == last then collectgarbage() storage[round] = collectgarbage("count") end
  if round == last then print(counts.kept, counts.deleted, counts.migrated, counts.rung, storage[last] - storage[10] < 50) end
  byway.set("round", round + 1)
end)
END
  local last
  last=$(by_config 100 20)
  expect_exit 0 run cross.lua --mod restless.lua --vehicles 4 --seconds "$((last / 10)).1" --set last="$last"
  [[ $(xargs <err) == "$((last + 1)) $((last / 2)) 1 1 true" ]] || fail "the counts are wrong"
}

test_a_failed_reload_shows_its_traceback_and_leaves_storage_and_handlers_alone() {
  write_crossroads
  echo 'byway.storage.word = "old" byway.every(1, function() print("says", byway.storage.word) end)' >live.lua
  start_watching run cross.lua --mod live.lua --seconds 3000 --pace 10
  wait_for has_messages 1 "says.old"
  printf 'byway.storage.word = "new"\nlocal function deep() error("broken") end\ndeep()\n' >live.lua
  wait_for has_messages 1 "live.lua:2: broken"
  wait_for has_messages 1 "called from live.lua:3"
  wait_for has_messages $(($(grep -c says.old err) + 2)) "says.old"
  echo 'byway.on("reload", function() print("kept", byway.storage.word) end)' >live.lua
  wait_for has_messages 1 "kept.old"
}

test_a_worlds_handles_stand_for_the_same_things_after_a_reload() {
  write_crossroads
  echo 'local car = traffic.spawn({ from = west, to = east })
    byway.storage.road = byway.storage.road or road
    local round = byway.setting("round", { default = 0 })
    byway.every(10, function() byway.set("round", round + 1) end)
    byway.every(55, function() print(byway.storage.road == road, car.arrived, car.distance > 250) end)' >>cross.lua
  expect_exit 0 run cross.lua
  [[ $(xargs <err) == "true true true" ]] || fail "they do not"
}

# The world's script and the mod both change at each reload.
test_junctions_take_new_rules_params_and_layouts_with_traffic_inside() {
  write_crossroads
  cat >>cross.lua <<'END'
local round = byway.setting("round", { default = 1 })
local kinds = { "signals", "roundabout", "roundabout", "all_way_stop", "live", "live" }
define.junction("live", { extends = round == 6 and "roundabout" or "priority" })
map.junction(centre, kinds[round], { radius = 12 + 2 * round })
traffic.keep(14)
byway.every(30, function()
  local junction = centre.junction
  local x, y = junction.arms[1].entries[1]:point(1e3)
  print(junction.kind, junction.params.radius, math.max(math.abs(x), math.abs(y)) > 12 + 2 * round)
  byway.set("round", math.min(round + 1, #kinds))
end)
END
  expect_audit 180 cross.lua
  expect_json arrived '>' 20 err
  [[ $(grep -v '^{' err | xargs) == "signals 14 false roundabout 16 true roundabout 18 true all_way_stop 20 false"* &&
    $(grep -v '^{' err | xargs) == *"live 22 false live 24 true" ]] || fail "the junction did not follow"
}

# The second run begins with the plain styles, and reloads into those that the first has from the start.
test_a_reload_restyles_what_is_built() {
  write_crossroads
  cat >style.lua <<'END'
byway.every(1, function() byway.set("styled", true) end)
if byway.setting("styled", { default = false }) then
  byway.define.surface("asphalt", { extends = "asphalt", colour = "#884400" })
  byway.define.surface("park", { extends = "park", colour = "#ff00ff" })
  byway.define.line("stripe", { colour = "#00ffff", width = 0.5 })
  byway.define.markings("striped", { between = function() return "stripe" end })
  byway.define.profile("street", { extends = "street", markings = "striped" })
end
END
  echo 'map.junction(centre, "roundabout") map.area({ { 20, 20 }, { 40, 20 }, { 40, 40 } }, { surface = "park" })' >>cross.lua
  local shot=(run cross.lua --mod style.lua --size 320x240 --view '0,0,120' --screenshot)
  expect_exit 0 "${shot[@]}" plain.png --seconds 2 --safe
  expect_exit 0 "${shot[@]}" styled.png --seconds 2 --set styled=true
  expect_exit 0 "${shot[@]}" reloaded.png --seconds 2
  ! cmp -s plain.png styled.png || fail "the styles change nothing"
  cmp -s styled.png reloaded.png || fail "the pictures differ"
}

test_a_rule_that_admits_everyone_causes_no_overlap() {
  echo 'for _, id in ipairs({ "priority", "signals", "give_way_right", "all_way_stop" }) do
    byway.define.junction(id, { params = { gap = 0 }, admit = function() return true end })
  end' >anarchy.lua
  expect_audit 120 crossroads --mod anarchy.lua --set main_flow=1500 --set side_flow=1500 --set lanes=2
  expect_json arrived '>' 30 err
  expect_audit "$(by_config 120 5)" town --mod anarchy.lua --vehicles 300 --mix car=8,bus=1,bicycle=1
}

test_pace_holds_the_run_back() {
  local began=${EPOCHREALTIME/[.,]/}
  expect_exit 0 run crossroads --seconds 5 --pace 10
  ((${EPOCHREALTIME/[.,]/} - began >= 500000)) || fail "5 s at ten times real time took under half a second"
}

run_tests
