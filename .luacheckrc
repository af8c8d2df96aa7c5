std = "lua54"
max_line_length = 120
read_globals = { byway = { other_fields = true, fields = { storage = { read_only = false, other_fields = true } } } }

files["premake5.lua"] = {
  globals = { "workspace", "filter", "symbols" },
  read_globals = {
    "buildoptions", "configuration", "configurations", "defines", "files", "flags", "includedirs", "kind", "language",
    "linkoptions", "links", "location", "os.isfile", "os.matchfiles", "path", "project", "solution",
    "targetdir",
  },
}
