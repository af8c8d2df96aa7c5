return {
  name = "road_train",
  version = "1.0.0",
  about = "A lorry with three trailers.",
  autoload = false,
}
