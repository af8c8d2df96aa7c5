return {
  name = "cruise_control",
  version = "1.0.0",
  about = "Adaptive cruise control, which smooths out stop-and-go waves.",
  autoload = false,
}
