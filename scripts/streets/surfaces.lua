-- How the ground looks. Higher layers cover lower ones.
local surface = byway.define.surface

surface("ground", { colour = "#e4e6d6", material = "grass" })
surface("grass", { colour = "#cddfb4", material = "grass", layer = 1 })
surface("park", { colour = "#c3dba8", material = "grass", layer = 0 })
surface("wood", { colour = "#aecb98", material = "grass", layer = 1 })
surface("pitch", { colour = "#b7d7ae", layer = 2 })
surface("square", { colour = "#e0dbd0", material = "paving", layer = 2 })
surface("car_park", { colour = "#cfcfcc", material = "asphalt", layer = 2 })
surface("water", { colour = "#a5c9de", material = "water", layer = 3 })

-- The ground's cover has these two and water. It lies over every surface up to the layer of scrub.
surface("scrub", { colour = "#a9c792", layer = 1 })
surface("earth", { colour = "#cdb694" })

-- What the picture adds by itself. Tunnels show through the surfaces of layers below theirs.
surface("shadow", { colour = "#2a30452e" })
surface("parapet", { colour = "#979590" })
surface("tunnel", { colour = "#4b4f5730", layer = 8 })

surface("path", { colour = "#dcd5c3", layer = 4 })
surface("cycle_track", { colour = "#d9b8ac", material = "asphalt", layer = 4 })
surface("ballast", { colour = "#c4bfb5", material = "railway", layer = 4 })
surface("gravel", { colour = "#ccc7bd", layer = 4 })
surface("service", { colour = "#b9babb", material = "asphalt", layer = 5 })
surface("building", { colour = "#f4eee4", layer = 7 })

surface("verge", { colour = "#c3d8a8", material = "grass", layer = 8 })
surface("pavement", { colour = "#d6d3cb", material = "paving", layer = 8 })
surface("kerb", { colour = "#b4b2ab", layer = 9 })
surface("asphalt", { colour = "#4b4f57", material = "asphalt", layer = 10 })
surface("parking", { colour = "#575b62", material = "asphalt", layer = 11 })
surface("bus_lane", { colour = "#6b4f4f", material = "asphalt", layer = 11 })
surface("cycle_lane", { colour = "#96605a", material = "asphalt", layer = 11 })
surface("apron", { colour = "#a9a69e", material = "paving", layer = 12 })
surface("island", { colour = "#b9d49c", material = "grass", layer = 13 })
