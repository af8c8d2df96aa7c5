-- People on foot: the stock walker, strollers, and the tool that places them.
require("walking.pedestrian")
require("walking.strolling")
require("walking.tool")

---@param summary table
byway.on("summary", function(summary)
  local totals = byway.walking.totals()
  if totals.started > 0 then
    summary.walks = totals.started
    summary.walks_stranded = totals.stranded
    summary.longest_kerb_wait = totals.longest_wait
  end
end)
