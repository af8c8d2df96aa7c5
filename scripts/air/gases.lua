-- What exhaust is made of.
local gases = {}

---@class air.Gas
---@field id "nox"|"pm"|"co2"
---@field dye integer
---@field name string
---@field unit string
---@field per_gram number of that unit in a gram to the cubic metre
---@field bands number[] the limits between the colours of its overlay

---@type air.Gas[]
gases.ALL = {
  { id = "nox", dye = 1, name = "Nitrogen oxides", unit = "µg/m³", per_gram = 1e6, bands = { 5, 10, 20, 50, 100 } },
  { id = "pm", dye = 2, name = "Particles", unit = "µg/m³", per_gram = 1e6, bands = { 0.5, 1, 2, 5, 10 } },
  { id = "co2", dye = 3, name = "Carbon dioxide", unit = "mg/m³", per_gram = 1e3, bands = { 2, 5, 10, 20, 50 } },
}

---@param id string
---@return air.Gas
function gases.named(id)
  for _, gas in ipairs(gases.ALL) do
    if gas.id == id then
      return gas
    end
  end
  error(("the gas must be nox, pm or co2, not '%s'"):format(id), 3)
end

return gases
