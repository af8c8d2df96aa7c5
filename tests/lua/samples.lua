-- Prints the results of awkward syntax and of random calls to the libraries, the same in any sound Lua 5.4.
local state = 1

local function below(limit)
  state = (state * 48271) % 2147483647
  return state % limit + 1
end

local function show(sound, ...)
  print(sound, sound and table.concat({ ... }, "|") or "")
end

-- stylua: ignore start
local words = "end do function( goto --" .. 'repeat \' until' .. [==[ ]] while do ]==] --[[ do ]] .. "\z
  for"
local function pick(...) return select("#", ...), ... end
for index = 1, 3 do if index == 2 then goto continue end local twice = 2 * index print(twice) ::continue:: end
while (function() return state < 3 end)() do (print)(state) state = state + 1 end
repeat local done = true; do print(0xe, 1e1, words) end until done
print(pick((function() end)()), coroutine.wrap(function() return pcall(coroutine.yield, "across") end)())
print(select(2, xpcall(error, string.upper, "handled")), pcall(pick, nil))
print(("ab"):rep(5, ", "), ("ab"):rep(1, "-"), ("ab"):rep(0, "-"), (""):rep(3, "."), #("abc"):rep(1001))
-- stylua: ignore end

local PIECES = { "a", "b", ".", "%a", "%d", "[ab]", "[^a]", "[a-c1]", "[]]", "*", "+", "-", "?", "(", ")", "()", "^", "$" }
for _, piece in ipairs({ "%1", "%bab", "%f[a]", "%", "[", "%b", "%f", "%W", "[%d-]" }) do
  table.insert(PIECES, below(#PIECES), piece)
end

local function jumble(pieces, most)
  local parts = {}
  for index = 1, below(most) - 1 do
    parts[index] = pieces[below(#pieces)]
  end
  return table.concat(parts)
end

local function all_matches(text, pattern, start)
  local found = {}
  for match in text:gmatch(pattern, start) do
    found[#found + 1] = match
  end
  return table.unpack(found)
end

for _ = 1, 1000 do
  local text, pattern, start = jumble({ "a", "b", "1", "]" }, 9), jumble(PIECES, 6), below(13) - 6
  show(pcall(string.find, text, pattern, start, below(4) == 1))
  show(pcall(string.gsub, text, pattern, "<%0>", below(5) - 1))
  show(pcall(all_matches, text, pattern, start))
end

local list = {}
for _ = 1, 300 do
  pcall(table.insert, list, below(#list + 3) - 1, below(50))
  if below(3) == 1 then
    show(pcall(table.remove, list, below(#list + 3) - 1))
  end
end
show(true, table.unpack(list, 3))
table.sort(list)
print(table.concat(list, " ", 2))
