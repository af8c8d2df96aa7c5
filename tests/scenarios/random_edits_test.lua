-- Random edits, undos and redos under mixed traffic. The runner itself fails a test at any overlap.
local editing = require("editing")

byway.test("60 random edits move nobody, and undoing them all gives the first map again", function(sim)
  editing.stir(sim, 60)
end)
