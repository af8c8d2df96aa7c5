-- How the stock vehicles sound as they drive.
local engine = byway.define.engine

engine("petrol", {})
engine("diesel", { idle = 27, top = 85, first_gear = 5, brightness = 0.55, roughness = 0.6, volume = 1.2 })
engine("heavy", { idle = 30, top = 80, first_gear = 2.6, gears = 6, roughness = 0.8, volume = 1.9, tyres = 1.6 })
engine("tractor", { idle = 22, top = 62, first_gear = 3, gears = 3, brightness = 0.8, roughness = 1, volume = 1.8 })
engine("two_stroke", { idle = 32, top = 135, first_gear = 12, gears = 1, brightness = 1, volume = 0.9, tyres = 0.3 })
engine("electric", { idle = 60, top = 900, first_gear = 25, gears = 1, brightness = 0, roughness = 0, volume = 0.12 })
engine("pedals", { volume = 0, tyres = 0.5 })
