#!/usr/bin/env bash
# Usage: tools/bench-scaling.sh [driver|city]...
# Compares byway with itself: a mod's driver with the stock one, and a city on one thread with the same on two and with
# a town a tenth its size. Needs ../shared. The city takes about five minutes.
set -euo pipefail
cd "$(dirname "$0")/.."

# Usage: bench GRID_SIZE VEHICLES [OPTION...]
bench() {
  ../shared/tools/grid-town "$1" >"build/grid-$1.osm"
  build/release/byway bench "build/grid-$1.osm" --vehicles "$2" --seconds 120 --filter traffic --json "${@:3}"
}

# Usage: figure NAME JSON
figure() {
  grep -o "\"traffic_$1\":[0-9.]*" <<<"$2" | cut -d : -f 2
}

# Usage: print_ratio LABEL FIGURE JSON JSON
print_ratio() {
  awk -v label="$1" -v first="$(figure "$2" "$3")" -v second="$(figure "$2" "$4")" \
    'BEGIN { printf "%-52s %9d / %9d = %.2f\n", label, first, second, first / second }'
}

compare_drivers() {
  local stock own
  stock=$(bench 30 5000 --runs 5)
  own=$(bench 30 5000 --runs 5 --mod tools/branching_driver.lua)
  print_ratio "Updates a second, a mod's driver and the stock one" updates_per_second "$own" "$stock"
}

compare_cities() {
  local town one two
  town=$(bench 32 10000)
  one=$(bench 100 100000 --runs 1)
  two=$(bench 100 100000 --runs 1 --threads 2)
  print_ratio "Updates a second, on two threads and on one" updates_per_second "$two" "$one"
  print_ratio "Nanoseconds an update, 100,000 cars and 10,000" update_ns "$one" "$town"
  echo "Peak memory with 100,000 cars: $(figure peak_mb "$one") MB on one thread, $(figure peak_mb "$two") MB on two"
}

tools/build release byway
(($#)) || set -- driver city
for comparison; do
  case $comparison in
  driver) compare_drivers ;;
  city) compare_cities ;;
  *)
    echo "There is no comparison \"$comparison\". There are driver and city." >&2
    exit 2
    ;;
  esac
done
