#!/usr/bin/env bash
# Usage: tools/beside-sumo.sh [grid|portland|chiangmai]...
# Runs byway and SUMO in turn on the same work, on one thread, and prints the vehicle updates a second of each.
# Needs ../shared, and Debian's sumo, sumo-tools and osmium-tool.
set -euo pipefail
cd "$(dirname "$0")/.."
SHARED=../shared
SECONDS_SIMULATED=120

number() {
  grep -o "\"$1\": *[0-9.]*" | grep -o '[0-9.]*$'
}

# Usage: compare NAME MAP VEHICLES MIX [SUMO_OPTION...]
compare() {
  local work=("$2" --vehicles "$3" --seconds "$SECONDS_SIMULATED") ours theirs
  theirs=$("$SHARED/tools/sumo-run" "${work[@]}" "${@:5}" | number updates_per_second)
  ours=$(build/release/byway bench "${work[@]}" --mix "$4" --filter traffic --json | number traffic_updates_per_second)
  printf '%-10s byway %9d   SUMO %7d   %d times\n' "$1" "$ours" "$theirs" "$((ours / theirs))"
}

tools/build release byway
(($#)) || set -- grid portland chiangmai
for scene; do
  case $scene in
  grid)
    "$SHARED/tools/grid-town" 30 >build/grid-30.osm
    compare grid build/grid-30.osm 5000 car
    ;;
  portland) compare portland "$SHARED/data/towns/portland.osm.pbf" 5000 car ;;
  chiangmai)
    compare chiangmai "$SHARED/data/towns/chiangmai.osm.pbf" 700 car=85,bus=5,bicycle=10 --mixed --sublane --left
    ;;
  *)
    echo "There is no scene \"$scene\". The scenes are grid, portland and chiangmai." >&2
    exit 2
    ;;
  esac
done
