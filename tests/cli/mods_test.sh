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
  [[ -s trace.csv ]] && tail -n 41 trace.csv | head -n 40 |
    awk -F, "NR > 1 && \$9 > fastest { fastest = \$9 } END { exit !(NR == 40 && fastest $1 $2) }"
}

has_messages() {
  (($(grep -c -- "$2" err) >= $1))
}

# Usage: start_watching ARGUMENT...
start_watching() {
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

test_pace_holds_the_run_back() {
  local began=${EPOCHREALTIME/[.,]/}
  expect_exit 0 run crossroads --seconds 5 --pace 10
  ((${EPOCHREALTIME/[.,]/} - began >= 500000)) || fail "5 s at ten times real time took under half a second"
}

run_tests
