local define, sound = byway.define, byway.sound

byway.test("the panel's volumes and mute become preferences", function(sim)
  local volume, mute
  define.widget("spy", {
    update = function()
      volume, mute = byway.window.recall("volume.music"), byway.window.recall("mute")
    end,
  })
  sim.click("Sound")
  assert(sim.sees("No sound device"))
  sim.click({ "Music", 0.99 })
  sim.click("Mute")
  sim.frame()
  sim.equal({ tonumber(volume), mute }, { 100, "true" })
  sim.press("ctrl+m")
  sim.frame()
  assert(mute == nil and sim.sees("Sound on"))
end)

byway.test("mistakes with sounds are named, though nobody listens", function(sim)
  local tone, long = { seconds = 1 }, { seconds = 30 }
  for text, mistake in pairs({
    ["did you mean 'horn'"] = { sound.play, "hron" },
    ["both 'x' and 'y'"] = { sound.play, "horn", { x = 1 } },
    ["'pitch' must be from"] = { sound.play, "horn", { pitch = 0 } },
    ["from 0 to 1"] = { sound.set_volume, "music", 2 },
    ["either 'tones' or a 'file'"] = { define.sound, "a", {} },
    ["'wave' must be sine"] = { define.sound, "a", { tones = { { seconds = 1, wave = "sawtooth" } } } },
    ["not 'master'"] = { define.sound, "a", { tones = { tone }, channel = "master" } },
    ["240 s in all"] = { define.sound, "a", { tones = { long, long, long, long, long, long, long, long, tone } } },
    ["cannot read missing.wav"] = { define.sound, "a", { file = "missing.wav" } },
    ["unknown engine 'steam'"] = { define.vehicle, "a", { extends = "car", engine = "steam" } },
  }) do
    sim.fails(function()
      mistake[1](table.unpack(mistake, 2))
    end, text)
  end
end)
