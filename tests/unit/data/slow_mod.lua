-- Callbacks of each kind that a step can be halted in, and an interface that shows what they keep.
local kept = byway.storage

local function dawdle(count)
  for _ = 1, count do
    kept.total = (kept.total or 0) + math.random()
  end
end

local idm = byway.definition("driver", "idm")
byway.define.driver("idm", {
  extends = "idm",
  accelerate = function(me, gap, lead_speed)
    kept.asked = (kept.asked or 0) + 1
    return idm.accelerate(me, gap, lead_speed) + 0.01 * math.random()
  end,
})

kept.whole = { count = 0 }
byway.every(0.1, function()
  local whole = kept.whole
  kept.whole = nil
  dawdle(600)
  kept.whole = { count = whole.count + 1 }
end)

byway.define.widget("counter", {
  draw = function()
    byway.draw.text(("%d steps, luck %f"):format(kept.whole.count, math.random()), 300, 300)
  end,
})

byway.define.command("bump", {
  about = "Bump",
  shortcut = "f8",
  run = function()
    kept.whole.count = kept.whole.count + 1000
  end,
})
