# Checks what files under src/ include. `layers` names the folders, each of which may use only those before it.
function complain(message) {
  print FILENAME ":" FNR ": " message
  failed = 1
}

BEGIN {
  count = split(layers, names)
  for (place = 1; place <= count; place++)
    rank[names[place]] = place
}

FNR == 1 {
  split(FILENAME, parts, "/")
  folder = parts[2]
  if (!(folder in rank))
    complain("premake5.lua does not list the folder " folder)
}

/^ *# *include/ && folder in rank {
  split($0, parts, /[<">]/)
  header = parts[2]
  split(header, parts, "/")
  if (parts[1] == ".." || (parts[1] in rank && rank[parts[1]] > rank[folder]))
    complain(folder " may not include " header)
  if (header ~ /(^|\/)(lua|lauxlib|lualib|luaconf)\.h$/ && folder != "api")
    complain("only api may include " header)
  if (parts[1] == "glad" && folder != "render")
    complain("only render may include " header)
}

END {
  exit failed
}
