-- Runs tests of modules that need only plain Lua, from the root of the repository.
package.path = "scripts/?.lua;" .. package.path

local unit = {}
local passed, failed = 0, 0

function unit.test(name, body)
  local succeeded, message = pcall(body)
  if succeeded then
    passed = passed + 1
  else
    failed = failed + 1
    print(("FAILED %s: %s"):format(name, message))
  end
end

function unit.equal(actual, expected)
  local is_near = type(actual) == "number" and type(expected) == "number" and math.abs(actual - expected) < 1e-6
  if actual ~= expected and not is_near then
    error(("got %s, expected %s"):format(actual, expected), 2)
  end
end

function unit.finish()
  print(("%d passed, %d failed"):format(passed, failed))
  os.exit(failed == 0)
end

return unit
