-- Junctions where no road ranks above another.
local code = require("rules.highway_code")

local define = byway.define

define.junction("give_way_right", {
  params = { gap = 4, sight = 20 },
  precedence = 1,
  yields = function(mine, theirs)
    return theirs.side == "right" or code.turner_yields(mine, theirs)
  end,
})

-- Everybody stops, and claims are served in the order in which they are made: first to stop, first to go.
define.junction("all_way_stop", {
  precedence = 2,
  prepare = function(junction)
    for _, arm in ipairs(junction.arms) do
      code.mark_arm(junction, arm, "stop")
    end
  end,
  admit = function(_, vehicle)
    return code.has_stopped(vehicle)
  end,
})

-- Nobody yields, so each falls in behind whoever asked before, and two queues go in turn.
define.junction("zip", { precedence = 1 })
