#!/usr/bin/env bash
# A stranger's mod reaches nothing outside its folder, changes nothing for other mods, and cannot hang the program.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

# Usage: expect_stopped TEXT CODE
# The code runs in a handler. The town drives on, and so does another handler of the same mod.
expect_stopped() {
  write_crossroads
  echo "byway.every(1, function() $2 end) byway.every(5, function() print('alive') end)" >greedy.lua
  expect_exit 1 run cross.lua --mod greedy.lua --vehicles 4 --seconds 5 --json
  expect_one_message "$1"
  expect_text err "greedy.lua"
  expect_text err "in the mod 'greedy'"
  expect_text err "alive"
  expect_json steps == 50
  expect_json script_errors == 1
}

# Usage: expect_forbidden TEXT CODE [ARGUMENT...]
expect_forbidden() {
  mkdir -p stranger
  echo "$2" >stranger/init.lua
  expect_refusal 1 "$1" run ring --mod stranger --seconds 0 "${@:3}"
}

# Uses up most of a budget in no time, for the call is charged before it fails.
SPEND='pcall(table.move, {}, 1, 1.2e7 // 1, math.maxinteger)'

test_no_loop_runs_for_ever() {
  local loop
  for loop in 'while true do end' 'repeat until false' '::again:: goto again' 'for _ = 1, math.huge do end' \
    'local function again() return again() end again()' 'for _ in type do end' \
    'while true do pcall(function() while true do end end) end' 'pcall(function() while true do end end)' \
    'xpcall(error, function() while true do end end)' \
    'while true do coroutine.resume(coroutine.create(function() while true do end end)) end' \
    'coroutine.wrap(function() local _ <close> = setmetatable({}, { __close = function() repeat until false end }) error() end)()' \
    'error(setmetatable({}, { __tostring = function() while true do end end }))' \
    '(function(...) while true do select("#", ...) end end)(table.unpack({}, 1, 1e5))' \
    'while true do byway.evaluate("while true do end") end' 'while true do byway.traffic.vehicles() end'; do
    expect_stopped "too much work" "$SPEND; $loop"
  done
}

test_no_library_call_runs_for_ever() {
  local call
  for call in '("a"):rep(40):find(("a*"):rep(20) .. "b")' '("a"):rep(1e6):gsub(".-b", "")' \
    'for _ in ("("):rep(1e6):gmatch("%b()") do end' '("a"):rep(1e6):find(("a"):rep(5e5) .. "b", 1, true)' \
    'table.move({}, 1, 1e15, 2)' 'table.insert(setmetatable({}, { __len = function() return 2e9 // 1 end }), 1, 0)' \
    'table.concat(setmetatable({}, { __index = table.concat }), "", 1, 1e15)'; do
    expect_stopped "too much work" "$SPEND; $call"
  done
}

test_no_walk_through_tables_that_share_parts_runs_for_ever() {
  local ladder='local function ladder(depth)
    local below, rung = depth > 0 and ladder(depth - 1) or nil, {}
    for index = 1, 200 do rung[index] = below end
    return rung
  end'
  echo "$ladder byway.on('summary', function(summary) summary.ladder = ladder(7) end)" >greedy.lua
  expect_exit 1 run ring --mod greedy.lua --seconds 0
  expect_one_message "too much work"
  echo "$ladder byway.test('t', function(sim) for _ = 1, 5 do $SPEND end sim.equal(ladder(7), ladder(7)) end)" >a_test.lua
  expect_exit 1 test a_test.lua
  expect_text out "too much work"
}

test_a_search_of_the_map_costs_more_on_a_large_one() {
  echo 'local map = byway.map
    for y = 1, byway.setting("roads", { default = 1 }) do map.road(map.node(0, 30 * y), map.node(20, 30 * y)) end' >rows.lua
  local search
  for search in 'nearest_node(0, 0, 1)' 'nearest_road(0, 0, 1)'; do
    echo "byway.every(1, function() $SPEND for _ = 1, 8000 do byway.map.$search end end)" >seeker.lua
    expect_exit 0 run rows.lua --mod seeker.lua --seconds 1
    expect_exit 1 run rows.lua --mod seeker.lua --seconds 1 --set roads=4000
    expect_one_message "seeker.lua:1: stopped for doing too much work"
  done
}

test_a_driver_or_a_rule_that_loops_is_stopped_and_the_town_drives_on() {
  local code
  write_crossroads
  for code in 'driver("idm", { extends = "idm", accelerate = function() while true do end end })' \
    'driver("idm", { extends = "idm", accelerate = function() for _ = 1, 2e7 do end return 0 end })' \
    'junction("priority", { extends = "priority", admit = function() while true do end end })'; do
    echo "byway.define.$code" >greedy.lua
    expect_exit 1 run cross.lua --mod greedy.lua --vehicles 8 --json
    expect_one_message "greedy.lua:1: stopped for doing too much work"
    expect_json arrived '>' 0
    expect_json collisions == 0
  done
}

test_no_mod_pays_for_another() {
  echo "byway.every(1, function() $SPEND end)" | tee first.lua >second.lua
  expect_exit 0 run ring --mod first.lua --mod second.lua --seconds 3
}

test_a_driver_cannot_lay_a_trap_in_its_own_table() {
  echo 'byway.define.driver("idm", { extends = "idm", accelerate = function(me)
    me.speed = nil
    setmetatable(me, { __newindex = error })
    return 1
  end })' >trap.lua
  expect_exit 0 run ring --mod trap.lua --seconds 2
}

test_a_loop_while_loading_is_stopped() {
  expect_forbidden "init.lua:1: stopped for doing too much work" "$SPEND while true do end"
  echo 'while true do end' >stranger/mod.lua
  expect_forbidden "mod.lua:1: stopped for doing too much work" ""
}

test_a_world_may_build_as_much_as_it_likes() {
  echo 'for x = 1, 30000 do byway.map.area({ { x, 0 }, { x + 1, 0 }, { x, 1 } }, { surface = "park" }) end' >big.lua
  expect_exit 0 run big.lua --seconds 0
}

test_memory_is_limited() {
  expect_stopped "256 MiB" 'local _ = ("x"):rep(1e9)'
  expect_stopped "256 MiB" 'pcall(string.rep, "x", 1e9)'
  expect_stopped "256 MiB" 'table.insert(byway.storage, ("x"):rep(7e7))'
}

test_nothing_leads_outside() {
  local name
  for name in os io debug package load loadfile dofile; do
    expect_forbidden "unknown global '$name': scripts run in a sandbox" "print($name)"
  done
  expect_stopped "unknown global 'os'" 'os.execute("touch escaped")'
  [[ ! -e escaped ]] || fail "it ran a command"
  expect_forbidden "nil value" 'string.dump(print)'
  expect_forbidden "cannot use __gc" 'setmetatable({}, { __gc = print })'
  expect_forbidden "must be collect or count" 'collectgarbage("stop")'
  expect_forbidden "not for scripts" '__byway_left = math.huge'
  lua5.4 -e 'io.write(string.dump(function() end))' >stranger/compiled.lua
  expect_forbidden "not Lua source" 'require("compiled")'
}

test_a_mod_reads_only_its_folder_and_what_the_user_names() {
  mkdir stranger
  echo 'return "private"' >secret.lua
  echo own >stranger/own.txt
  ln -s ../secret.lua stranger/link.lua
  local path
  for path in ../secret.lua secret.lua "$PWD/secret.lua" link.lua "$PWD/absent"; do
    expect_forbidden "reads only its own folder" "print(byway.read('$path'))"
  done
  expect_forbidden "reads only its own folder" "byway.map.import('$PWD/secret.lua')"
  expect_forbidden "a link to a file outside" 'require("link")'
  expect_forbidden "there is no module" 'require("../secret")'
  expect_forbidden "reads only its own folder" 'byway.read(byway.setting("file", { default = "secret.lua" }))'
  expect_exit 0 run ring --mod stranger --seconds 0 --set file=secret.lua
  echo 'print(byway.read("own.txt"))' >stranger/init.lua
  expect_exit 0 run ring --mod stranger --seconds 0
  expect_text err own
}

test_a_mod_writes_only_to_its_output_folder_and_where_the_user_says() {
  expect_forbidden "plain name" 'byway.write("../escaped", "")'
  expect_forbidden "plain name" "byway.write('$PWD/escaped', '')"
  expect_forbidden "plain name" 'byway.write(byway.setting("log", { default = "" }), "")' --set log=./escaped
  [[ ! -e escaped ]] || fail "it wrote outside"
  echo 'byway.write("a.csv", "one ") byway.write("a.csv", "two", true)
    byway.write(byway.setting("log", { default = "log.txt", file = "output" }), "three")' >stranger/init.lua
  expect_exit 0 run ring --mod stranger --seconds 0
  expect_text data/byway/output/stranger/log.txt three
  expect_exit 0 run ring --mod stranger --seconds 0 --output results --set log=./chosen.txt
  expect_text results/stranger/a.csv "one two"
  expect_text chosen.txt three
}

test_a_mod_changes_nothing_for_another() {
  cat >vandal.lua <<'END'
string.upper, math.sqrt, table.insert, byway.time, byway.map.node, pairs = nil, nil, nil, nil, nil, nil
assert(getmetatable("") == false and not pcall(setmetatable, byway.define, {}))
byway.storage.mine = true
byway.definition("driver", "idm").params.accel = 0.1
END
  echo 'assert(("a"):upper() == "A" and string.upper and table.insert and pairs and byway.time() == 0)
    assert(next(byway.storage) == nil) byway.storage.mine = true' >victim.lua
  expect_exit 0 run crossroads --mod victim.lua --json
  local undisturbed
  undisturbed=$(json mean_speed)
  expect_exit 0 run crossroads --mod vandal.lua --mod victim.lua --json
  expect_json mean_speed == "$undisturbed"
}

test_a_mods_random_numbers_leave_the_traffic_alone() {
  echo 'byway.every(0.1, function() math.random() end)' >dice.lua
  expect_exit 0 run crossroads --set driver=krauss --json
  local undisturbed
  undisturbed=$(json mean_speed)
  expect_exit 0 run crossroads --set driver=krauss --mod dice.lua --json
  expect_json mean_speed == "$undisturbed"
}

test_order_is_the_same_in_every_process() {
  cat >order.lua <<'END'
local keys, list = { "x", 2.5, true, -1, "ab", "b", byway.map.node(0, 0) }, {}
for index = 1, 5 do keys[#keys + 1] = index % 2 == 0 and {} or function() return index end end
local set = {}
for index = #keys, 1, -1 do set[keys[index]] = index end
for _, index in pairs(set) do list[#list + 1] = index end
for _, index in next, set do list[#list + 1] = index end
print(table.concat(list, " "))
list = {}
for index = 1, 300 do list[index] = { rank = math.random(3), index = index } end
table.sort(list, function(a, b) return a.rank < b.rank end)
for index = 2, #list do
  local a, b = list[index - 1], list[index]
  assert(a.rank < b.rank or a.rank == b.rank and a.index < b.index, "the sort is not stable")
end
print(list[1].index, list[150].index, list[300].index)
END
  expect_exit 0 run order.lua --seconds 0
  expect_text err "4 2 5 6 1 3 7 8 9 10 11 12 4 2 5 6 1 3 7 8 9 10 11 12"
  mv err first
  expect_exit 0 run order.lua --seconds 0
  cmp -s first err || fail "two runs differ"
}

# The counting changes the source and stands in for parts of the libraries, and Lua itself says what is right.
test_scripts_behave_as_in_plain_lua() {
  cat - "$ROOT/tests/lua/samples.lua" >samples.lua <<'END'
local state = 1
local words = "end do function( goto --" .. 'repeat \' until' .. [==[ ]] while do ]==] --[[ do ]] .. "\z
  for"
local function pick(...) return select("#", ...), ... end
for index = 1, 3 do if index == 2 then goto continue end local twice = 2 * index print(twice) ::continue:: end
while (function() return state < 3 end)() do (print)(state) state = state + 1 end
repeat local done = true; do print(0xe, 1e1, words) end until done
print(pick((function() end)()), coroutine.wrap(function() return pcall(coroutine.yield, "across") end)())
print(select(2, xpcall(error, string.upper, "handled")), pcall(pick, nil))
print(("ab"):rep(5, ", "), ("ab"):rep(1, "-"), ("ab"):rep(0, "-"), (""):rep(3, "."), #("abc"):rep(1001))
END
  lua5.4 samples.lua >expected || fail "plain Lua fails"
  expect_exit 0 run samples.lua --seconds 0
  diff expected err >out || fail "the results differ"
}

run_tests
