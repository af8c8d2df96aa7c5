return {
  name = "speed_camera",
  version = "1.0.0",
  about = "Cameras that catch speeding drivers, with a tool and a panel.",
  autoload = false,
}
