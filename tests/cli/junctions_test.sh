#!/usr/bin/env bash
# Awkward real junctions carry ten cars to the kilometre, and any mix of careless drivers, with nothing touching.
# shellcheck source=tests/cli/helpers.sh
source "$(dirname "$0")/helpers.sh"

# Usage: for_each_junction VEHICLES_PER_KM SECONDS ARGUMENT...
for_each_junction() {
  need_shared data/junctions/facts.tsv
  local file kilometres
  while read -r file _ kilometres _; do
    expect_audit "$2" "$SHARED/data/junctions/$file" "${@:3}" \
      --vehicles "$(awk "BEGIN { print int($1 * $kilometres + 0.5) }")"
  done < <(tail -n +2 "$SHARED/data/junctions/facts.tsv")
}

test_cars_flow_through_every_junction() {
  for_each_junction 10 "$(by_config 600 30)"
}

test_no_driver_can_cause_an_overlap() {
  cat >wild.lua <<'END'
byway.define.driver("idm", {
  params = { min_gap = 1, gap_factor = 0, speed_factor = 1.6 },
  accelerate = function(me)
    return math.random() < 0.01 and -20 or me.speed < me.desired_speed and 9 or 0
  end,
})
byway.define.lane_choice("mobil", { change = function() return math.random() end })
END
  for_each_junction 20 "$(by_config 120 15)" --mod wild.lua --mix car=60,van=15,bus=10,bicycle=15
}

run_tests
