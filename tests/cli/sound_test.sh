#!/usr/bin/env bash
# Sound, written to a file and played in the window.
# shellcheck source=tests/cli/window_helpers.sh
source "$(dirname "$0")/window_helpers.sh"

# Runs the Lua on standard input, with `wav` from tests/lua/wav.lua.
check_sound() {
  LUA_PATH="$ROOT/tests/lua/?.lua" lua5.4 -l wav - || fail "the sound is wrong"
}

# One car at a steady 15 m/s passes the middle of the view, from the west, after 5 s.
write_passing_car() {
  cat >pass.lua <<'END'
byway.define.widget("music", {})
local west, east = byway.map.node(-400, 0), byway.map.node(400, 0)
local road = byway.map.road(west, east, { speed = 15 })
byway.traffic.spawn({ from = { road = road, at = 325 / 800 }, to = east, speed = 15 })
END
}

test_a_passing_engine_rises_and_falls_and_does_not_clip() {
  write_passing_car
  expect_exit 0 run pass.lua --set variety=0 --seconds 10 --view 0,0,30 --sound pass.wav
  check_sound <<'END'
local sound = wav.read("pass.wav")
assert(sound.rate == 44100 and #sound.left == 441000)
local levels = {}
for second = 1, 9 do
  local left, left_peak = wav.level(sound, "left", second - 0.5, second + 0.5)
  local right, right_peak = wav.level(sound, "right", second - 0.5, second + 0.5)
  assert(math.max(left_peak, right_peak) < 0.9, "it clips")
  assert(second == 5 or (second < 5 and left / right or right / left) > 2, "it is on the wrong side")
  levels[second] = math.sqrt(left ^ 2 + right ^ 2)
end
for second = 1, 4 do
  assert(levels[second + 1] > 1.1 * levels[second], "it does not rise")
  assert(levels[9 - second] > 1.1 * levels[10 - second], "it does not fall")
end
assert(levels[5] > 0.05 and levels[5] > 5 * levels[1] and levels[5] > 5 * levels[9])
local drop = wav.pitch(sound, 1, 75, 112) / wav.pitch(sound, 8.5, 75, 112)
assert(math.abs(drop - (343 + 15) / (343 - 15)) < 0.01, "its pitch falls by " .. drop)
END
}

test_a_busy_town_does_not_clip_and_sound_leaves_its_hash_alone() {
  local seconds silent
  seconds=$(by_config 4 2)
  expect_exit 0 run town --seconds "$seconds" --json
  silent=$(json hash)
  expect_exit 0 run town --seconds "$seconds" --json --view 0,0,20 --sound town.wav
  expect_json hash == "$silent"
  check_sound <<'END'
local sound = wav.read("town.wav")
local level, peak = wav.level(sound, "left", 0, #sound.left / sound.rate)
assert(level > 0.01 and peak < 0.91)
END
}

test_a_mod_plays_its_own_wav_file_at_its_pitch() {
  mkdir beeper
  echo 'wav.write_tone("beeper/beep.wav", 8000, 500)' | check_sound
  cat >beeper/init.lua <<'END'
byway.define.widget("music", {})
byway.define.sound("beeper:beep", { file = "beep.wav" })
byway.define.sound("beeper:soft", { extends = "beeper:beep", volume = 0.5 })
byway.every(1, function()
  byway.sound.play(byway.time() < 1.5 and "beeper:beep" or "beeper:soft", { pan = -1 })
end)
END
  : >empty.lua
  expect_exit 0 run empty.lua --mod beeper --seconds 3 --sound beep.wav
  check_sound <<'END'
local sound = wav.read("beep.wav")
assert(wav.level(sound, "left", 0, 0.8) == 0 and wav.level(sound, "right", 0, 3) < 1e-4)
assert(wav.pitch(sound, 1.1, 490, 510) == 500)
assert(math.abs(wav.level(sound, "left", 1.1, 1.7) / wav.level(sound, "left", 2.1, 2.7) - 2) < 0.01)
END
  truncate -s 5000 beeper/beep.wav
  expect_refusal 1 "cannot read beep.wav: it is damaged, cut off" run empty.lua --mod beeper
  echo "ID3 and so on" >beeper/beep.wav
  expect_refusal 1 "it is not a WAV file" run empty.lua --mod beeper
}

test_a_file_that_cannot_be_written_is_refused() {
  expect_refusal 1 "cannot write nowhere/out.wav" run ring --sound nowhere/out.wav
  expect_refusal 2 "at most 21600 seconds" run ring --sound out.wav --seconds 30000
}

# SDL's disk driver writes what a device would be given.
latest_is() {
  (($(stat -c %s heard.raw) > 40000)) || return 1
  if [[ $(tail -c 40000 heard.raw | tr -d '\0\200' | wc -c) == 0 ]]; then [[ $1 == silent ]]; else [[ $1 == loud ]]; fi
}

test_the_window_plays_and_remembers_that_it_is_muted() {
  SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=heard.raw open_window --seed 1
  wait_for latest_is loud
  xdotool key ctrl+m
  wait_for latest_is silent
  close_window
  expect_text config/byway/preferences mute=true
}

test_no_device_is_told_in_a_line_and_is_no_error() {
  local driver
  # The first is no driver at all, and the second has a device that will not open.
  for driver in absent disk; do
    SDL_AUDIODRIVER=$driver SDL_DISKAUDIOFILE=nowhere/heard.raw open_window --seed 1
    close_window
    expect_one_message "the window is silent: no sound device will open"
    [[ $(grep -vc '^probe' err) == 1 ]] || fail "it says more than that"
  done
}

run_tests
