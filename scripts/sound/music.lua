-- Quiet music, made up as it goes: slow chords, and a tune that wanders over them and often rests.
local maths = require("maths")

local sound = byway.sound

local BEAT, BEATS = 0.5, 12 -- s, and in a bar
local AHEAD = 0.5 -- s before it begins that a bar is composed, so that slow frames do not upset its time
local PENTATONIC = { 0, 2, 4, 7, 9, 12, 14, 16, 19 } -- semitones above middle C
local CHORDS = {
  C = { notes = { -12, -5, 4 }, after = { "F", "Am", "G", "F" } },
  F = { notes = { -7, 0, 9 }, after = { "C", "G", "Dm", "C" } },
  G = { notes = { -5, 2, 9 }, after = { "C", "Am" } },
  Am = { notes = { -3, 4, 7 }, after = { "F", "Dm", "G" } },
  Dm = { notes = { -10, -3, 5 }, after = { "G", "Am", "F" } },
}

local memory = byway.view.memory("sound.music")

---@param instrument string
---@param semitones integer
---@param delay number
---@param volume number
local function note(instrument, semitones, delay, volume)
  sound.play(instrument, { pitch = 2 ^ (semitones / 12), delay = delay, volume = volume, pan = (semitones - 4) / 30 })
end

---@param start number seconds from now
local function compose_bar(start)
  local chord = CHORDS[memory.chord or "C"]
  for index, semitones in ipairs(chord.notes) do
    note("pad", semitones, start + 0.15 * index, 1)
  end
  local busyness, degree = math.random() ^ 2 * 0.7, memory.degree or 4
  for beat = 0, BEATS - 3 do
    if math.random() < (beat % 2 == 0 and 0.15 + busyness or busyness / 2) then
      degree = maths.clamp(degree + math.random(-2, 2), 1, #PENTATONIC)
      note("keys", PENTATONIC[degree], start + BEAT * beat, 0.6 + 0.4 * math.random())
      note("keys", PENTATONIC[degree], start + BEAT * (beat + 1.5), 0.15)
    end
  end
  memory.chord, memory.degree = chord.after[math.random(#chord.after)], degree
end

byway.define.widget("music", {
  listen = function(seconds)
    memory.next_bar = math.max((memory.next_bar or AHEAD) - seconds, 0)
    if memory.next_bar <= AHEAD then
      compose_bar(memory.next_bar)
      memory.next_bar = memory.next_bar + BEAT * BEATS
    end
  end,
})
