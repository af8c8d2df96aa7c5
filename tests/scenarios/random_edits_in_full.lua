-- The long run of random edits, for tests/soak.
local editing = require("editing")

byway.test("2,000 random edits move nobody, and undoing them all gives the first map again", function(sim)
  editing.stir(sim, 2000)
end)
