return {
  name = "reservation",
  version = "1.0.0",
  about = "Junctions with no lights, at which each driver books its way through.",
  autoload = false,
}
