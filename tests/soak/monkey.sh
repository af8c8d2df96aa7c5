#!/usr/bin/env bash
# Random clicks, drags and keys all over the interface, on many seeds.
set -euo pipefail
cd "$(dirname "$0")/../.."
"${BYWAY:-build/release/byway}" test tests/scenarios/monkey.lua --seeds 60
