return {
  name = "my_mod",
  version = "0.1.0",
  about = "Drivers keep to a lower speed.",
  dependencies = {},
}
