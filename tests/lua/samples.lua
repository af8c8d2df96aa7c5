-- Prints the results of random calls to the libraries, the same in any sound Lua 5.4.
local state = 1

local function below(limit)
  state = (state * 48271) % 2147483647
  return state % limit + 1
end

local function show(sound, ...)
  print(sound, sound and table.concat({ ... }, "|") or "")
end

local PIECES = {}
for piece in ("a b . %a %d %W [ab] [^a] [a-c1] []] [%d-] * + - ? ( ) () ^ $ %1 %bab %f[a] % [ %b %f"):gmatch("%S+") do
  table.insert(PIECES, piece)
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
