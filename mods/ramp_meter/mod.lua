return {
  name = "ramp_meter",
  version = "1.0.0",
  about = "A junction rule that lets one driver go every few seconds.",
  autoload = false,
}
