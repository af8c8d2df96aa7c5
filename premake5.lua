-- Keeps to what premake 4 and 5 both know, because Debian 12 has only premake4.
if not workspace then
  workspace = solution
  function filter(terms)
    configuration((terms or ""):match("^configurations:(.*)") or {})
  end
  function symbols()
    flags({ "Symbols" })
  end
end

-- Each folder of src/ is a library that may use only those before it.
local layers = {
  "base",
  "formula",
  "save",
  "ecs",
  "map",
  "osm",
  "traffic",
  "ways",
  "physics",
  "walk",
  "parking",
  "flock",
  "fluid",
  "raster",
  "sound",
  "sim",
  "draw",
  "paint",
  "render",
  "platform",
  "api",
}
local packages = "lua5.4 sdl2 freetype2 harfbuzz fribidi fontconfig expat zlib libzstd libpng libtiff-4"

-- Without glad 2, tools/build puts tools/linked_gl in its place.
local glad_source = "build/glad/src/gl.c"
local has_glad = os.isfile(glad_source)

local function ask_pkg_config(question)
  local pipe = assert(io.popen("pkg-config " .. question))
  local answer = pipe:read("*l") or ""
  pipe:close()
  return answer
end

local function words_after(prefix, text)
  local words = {}
  for word in (" " .. text):gmatch(" " .. prefix .. "(%S+)") do
    words[#words + 1] = word
  end
  return words
end

local libraries = {}

local function library(name, sources)
  if #sources == 0 then
    return
  end
  project(name)
  kind("StaticLib")
  language("C")
  files(sources)
  table.insert(libraries, 1, name)
end

local function program(name, sources)
  project(name)
  kind("ConsoleApp")
  language("C")
  files(sources)
  links(libraries)
  links(words_after("%-l", ask_pkg_config("--libs " .. packages)))
  links({ "bz2", "chipmunk", "gif", "dl", "m" })
  links(has_glad and {} or { "OpenGL" })
end

workspace("byway")
configurations({ "release", "sanitize" })
location("build")
symbols("On")
includedirs({ "src", "build/glad/include" })
defines({ "_GNU_SOURCE" })
buildoptions({ "-std=c17", "-Wall", "-Wextra", "-Wshadow", "-Werror", "-ffp-contract=off", "-fno-math-errno" })
buildoptions({ "-fopenmp-simd", "-pthread" })
linkoptions({ "-pthread" })
for _, folder in ipairs(words_after("%-I", ask_pkg_config("--cflags " .. packages))) do
  buildoptions({ "-isystem" .. folder })
end
buildoptions({ "-isystem/usr/include/geotiff" }) -- it has no pkg-config file, and is loaded only when needed

filter("configurations:release")
targetdir("build/release")
buildoptions({ "-O2" })

filter("configurations:sanitize")
targetdir("build/sanitize")
buildoptions({ "-Og", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-fno-omit-frame-pointer" })
linkoptions({ "-fsanitize=address,undefined" })
defines({ "VERIFIES_CACHES" })

filter()

library("glad", has_glad and { glad_source } or {})
for _, layer in ipairs(layers) do
  library(layer, os.matchfiles("src/" .. layer .. "/*.c"))
end

program("byway", os.matchfiles("src/app/*.c"))

for _, source in ipairs(os.matchfiles("tests/unit/*_test.c")) do
  program(path.getbasename(source), { source })
  links({ "cmocka" })
end
