return {
  name = "bus_priority",
  version = "1.0.0",
  about = "Signals hold their green for a bus, or bring it on.",
  autoload = false,
}
