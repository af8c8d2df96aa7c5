-- The stock sounds, all made of tones.
local sound = byway.define.sound

---Something struck: each partial is {its ratio to the pitch, its volume, the seconds in which it halves}.
---@param pitch number
---@param seconds number
---@param partials number[][]
---@param strikes? number[] their times
---@return byway.Tone[]
local function struck(pitch, seconds, partials, strikes)
  local tones = {}
  for _, start in ipairs(strikes or { 0 }) do
    for _, partial in ipairs(partials) do
      local ratio, volume, decay = table.unpack(partial)
      local length = math.min(seconds, 10 * decay)
      tones[#tones + 1] = { pitch = ratio * pitch, start = start, seconds = length, volume = volume, decay = decay }
    end
  end
  return tones
end

---Two reeds a third apart.
---@param pitch number
---@param seconds number
---@return byway.Tone[]
local function horn(pitch, seconds)
  return {
    { wave = "saw", pitch = pitch, seconds = seconds, attack = 0.015, cutoff = 5 * pitch, volume = 0.35 },
    { wave = "saw", pitch = 1.24 * pitch, seconds = seconds, attack = 0.02, cutoff = 6 * pitch, volume = 0.3 },
  }
end

sound("horn", { tones = horn(410, 0.35), reach = 18 })
sound("air_horn", { tones = horn(185, 0.7), reach = 28 })
sound("hooter", { tones = { { wave = "square", pitch = 520, seconds = 0.2, cutoff = 3000, volume = 0.3 } } })
sound("bicycle_bell", {
  tones = struck(2150, 1.2, { { 1, 0.16, 0.16 }, { 1.006, 0.1, 0.16 }, { 2.7, 0.07, 0.07 } }, { 0, 0.07, 0.3 }),
  reach = 14,
})
-- Its hum, prime, minor third, fifth, nominal and two upper partials.
sound("church_bell", {
  tones = struck(262, 6, {
    { 0.5, 0.12, 0.9 },
    { 1, 0.12, 0.6 },
    { 1.19, 0.14, 0.5 },
    { 1.5, 0.04, 0.3 },
    { 2, 0.18, 0.45 },
    { 2.98, 0.08, 0.2 },
    { 4.1, 0.05, 0.1 },
  }),
  reach = 70,
})
sound("crash", {
  tones = {
    { pitch = 110, to = 45, seconds = 0.4, decay = 0.06, volume = 0.7 },
    { wave = "noise", seconds = 0.6, decay = 0.06, cutoff = 1800, volume = 1.2 },
    {
      wave = "square",
      pitch = 310,
      to = 240,
      seconds = 0.3,
      decay = 0.04,
      vibrato = 0.4,
      vibrato_rate = 170,
      volume = 0.2,
    },
    { wave = "noise", start = 0.06, seconds = 0.8, decay = 0.11, volume = 0.07 },
  },
  reach = 25,
})
sound("knock", {
  tones = {
    { pitch = 260, to = 170, seconds = 0.2, decay = 0.025 },
    { wave = "noise", seconds = 0.1, decay = 0.01, cutoff = 2500 },
  },
})

sound("chirp", {
  tones = {
    { pitch = 3100, to = 4500, seconds = 0.06, attack = 0.015, volume = 0.2 },
    { pitch = 4300, to = 2900, start = 0.1, seconds = 0.08, attack = 0.015, volume = 0.22 },
    {
      pitch = 3600,
      to = 3900,
      start = 0.24,
      seconds = 0.18,
      attack = 0.04,
      vibrato = 0.12,
      vibrato_rate = 38,
      volume = 0.14,
    },
  },
  channel = "nature",
  reach = 25,
})
sound("coo", {
  tones = {
    { wave = "triangle", pitch = 380, to = 440, seconds = 0.22, attack = 0.08, cutoff = 800, volume = 0.3 },
    {
      wave = "triangle",
      pitch = 470,
      to = 370,
      start = 0.3,
      seconds = 0.5,
      attack = 0.1,
      decay = 0.3,
      vibrato = 0.03,
      vibrato_rate = 26,
      cutoff = 800,
      volume = 0.4,
    },
  },
  channel = "nature",
  reach = 16,
})
sound("screech", {
  tones = {
    {
      wave = "triangle",
      pitch = 2900,
      to = 2100,
      seconds = 0.9,
      attack = 0.05,
      decay = 0.3,
      vibrato = 0.05,
      vibrato_rate = 90,
      volume = 0.2,
    },
  },
  channel = "nature",
  reach = 30,
})
local beats = {}
for index = 1, 18 do
  local start = 0.055 * index + 0.017 * (index % 3)
  beats[index] = {
    wave = "noise",
    start = start,
    seconds = 0.08,
    attack = 0.012,
    decay = 0.016,
    cutoff = 1500,
    volume = 1.5 * 0.88 ^ index,
  }
end
sound("wings", { tones = beats, channel = "nature", reach = 25 })

-- The music's instruments, both at middle C.
sound("keys", {
  tones = struck(261.63, 4.5, { { 1, 0.2, 0.55 }, { 2, 0.05, 0.3 }, { 3, 0.012, 0.15 }, { 4.01, 0.012, 0.06 } }),
  channel = "music",
})
local pad = {}
for index, detuning in ipairs({ 0.998, 1.002 }) do
  pad[index] =
    { wave = "triangle", pitch = 261.63 * detuning, seconds = 8, attack = 1.6, decay = 1, cutoff = 900, volume = 0.16 }
end
sound("pad", { tones = pad, channel = "music" })
