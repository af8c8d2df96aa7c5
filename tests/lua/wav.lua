-- Reads and writes WAV files of 16-bit samples, for the tests of sound. It shares nothing with the program.
local wav = {}

---@class tests.Wav
---@field rate integer
---@field left number[] from -1 to 1
---@field right number[]

---@param path string of a stereo file
---@return tests.Wav
function wav.read(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("a")
  file:close()
  local riff, size, form, _, encoding, channels, rate, _, _, bits, data, length, place =
    string.unpack("<c4I4c8I4I2I2I4I4I2I2c4I4", bytes)
  assert(riff == "RIFF" and size == #bytes - 8 and form == "WAVEfmt " and data == "data" and length == #bytes - 44)
  assert(encoding == 1 and channels == 2 and bits == 16)
  local sound = { rate = rate, left = {}, right = {} }
  for index = 1, math.floor(length / 4) do
    local left, right = string.unpack("<i2i2", bytes, place + 4 * (index - 1))
    sound.left[index], sound.right[index] = left / 32768, right / 32768
  end
  return sound
end

---A second of a sine wave in mono, at half the full scale.
---@param path string
---@param rate integer
---@param pitch number
function wav.write_tone(path, rate, pitch)
  local file = assert(io.open(path, "wb"))
  local size = 2 * rate
  file:write(
    string.pack("<c4I4c8I4I2I2I4I4I2I2c4I4", "RIFF", 36 + size, "WAVEfmt ", 16, 1, 1, rate, size, 2, 16, "data", size)
  )
  for index = 1, rate do
    file:write(string.pack("<i2", math.floor(16384 * math.sin(2 * math.pi * pitch * index / rate))))
  end
  file:close()
end

---The root mean square and the peak of a channel, between two times.
---@param sound tests.Wav
---@param side "left"|"right"
---@param from number
---@param to number
---@return number level, number peak
function wav.level(sound, side, from, to)
  local samples, sum, peak = sound[side], 0, 0
  for index = math.floor(from * sound.rate) + 1, math.floor(to * sound.rate) do
    sum, peak = sum + samples[index] ^ 2, math.max(peak, math.abs(samples[index]))
  end
  return math.sqrt(sum / ((to - from) * sound.rate)), peak
end

---The strongest frequency between two, to a quarter of a hertz, in the half second from that time.
---@param sound tests.Wav
---@param from number
---@param lowest number
---@param highest number
---@return number
function wav.pitch(sound, from, lowest, highest)
  local best, strongest = lowest, 0
  for pitch = lowest, highest, 0.25 do
    local real, imaginary = 0, 0
    for index = math.floor(from * sound.rate) + 1, math.floor((from + 0.5) * sound.rate), 8 do
      local angle, sample = 2 * math.pi * pitch * index / sound.rate, sound.left[index] + sound.right[index]
      real, imaginary = real + sample * math.cos(angle), imaginary + sample * math.sin(angle)
    end
    if real ^ 2 + imaginary ^ 2 > strongest then
      best, strongest = pitch, real ^ 2 + imaginary ^ 2
    end
  end
  return best
end

return wav
