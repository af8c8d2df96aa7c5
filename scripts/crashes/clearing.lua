-- How long the mess stays in the road.
local clear_after = byway.setting("clear_after", {
  default = 60,
  min = 1,
  max = 3600,
  about = "Seconds for which a wreck blocks the road, and a knocked prop lies where it fell.",
})

-- A road crew stands each knocked prop up again, as soon as its place is clear.
byway.define.event("restore_prop", { about = "It is time to put `prop` back where it was placed." })

byway.on("knock", function(knock)
  byway.after(clear_after, "restore_prop", { prop = knock.prop })
end)

byway.on("restore_prop", function(job)
  if job.prop.exists and job.prop.knocked and not job.prop:restore() then
    byway.after(1, "restore_prop", job)
  end
end)

return clear_after
