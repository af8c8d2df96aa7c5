-- How each use of a building is shown.
return {
  home = { colour = "#e69f00", label = "Homes" },
  work = { colour = "#0072b2", label = "Workplaces" },
  shop = { colour = "#cc79a7", label = "Shops" },
}
