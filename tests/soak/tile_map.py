#!/usr/bin/env python3
"""Lays copies of a map side by side and joins them by new streets: tile_map.py COLUMNS ROWS <in.opl >out.opl

OPL is osmium's format of one element to a line."""
import re
import sys

ID_STEP = 10**11  # between the copies of an element; above any real id
LINKS = 8  # streets across each seam
EAST, NORTH = 0, 1

columns, rows = int(sys.argv[1]), int(sys.argv[2])
elements = [{field[0]: field[1:] for field in line.split()} for line in sys.stdin]
places = {int(each["n"]): (float(each["x"]), float(each["y"])) for each in elements if "n" in each}
low = [min(place[axis] for place in places.values()) for axis in (EAST, NORTH)]
size = [max(place[axis] for place in places.values()) - low[axis] for axis in (EAST, NORTH)]


def shift(column: int, row: int) -> int:
    return (1 + row * columns + column) * ID_STEP


def write_copy(element: dict, column: int, row: int) -> None:
    by = shift(column, row)
    fields = dict(element)
    for key in fields.keys() & "nwr":
        fields[key] = int(fields[key]) + by
    for key in fields.keys() & "NM":
        fields[key] = re.sub(r"((?:^|,)[nwr])(-?\d+)", lambda found: f"{found[1]}{int(found[2]) + by}", fields[key])
    if "n" in fields:
        fields["x"] = f"{float(fields['x']) + column * size[EAST]:.7f}"
        fields["y"] = f"{float(fields['y']) + row * size[NORTH]:.7f}"
    print(*(f"{key}{value}" for key, value in fields.items()))


def nodes_of_two_way_streets() -> list:
    streets = [each for each in elements if "w" in each and "oneway" not in each["T"]]
    streets = [each for each in streets if re.search("highway=(primary|secondary|tertiary|residential)", each["T"])]
    return [node for each in streets for node in map(int, each["N"][1:].split(",n")) if node in places]


def link_ends(axis: int) -> list:
    """The last and the first node along that axis, in each of some bands of the map."""
    across = 1 - axis
    nodes = sorted(nodes_of_two_way_streets(), key=lambda node: places[node][across])
    bands = [nodes[band * len(nodes) // LINKS : (band + 1) * len(nodes) // LINKS] for band in range(LINKS)]
    return [[choose(band, key=lambda node: places[node][axis]) for choose in (max, min)] for band in bands]


tiles = [(column, row) for row in range(rows) for column in range(columns)]
for tile in tiles:
    for each in elements:
        write_copy(each, *tile)
way = 0
for axis in EAST, NORTH:
    for last, first in link_ends(axis):
        for column, row in tiles:
            beside = (column + (axis == EAST), row + (axis == NORTH))
            if beside in tiles:
                way += 1
                print(f"w{way} Thighway=primary Nn{last + shift(column, row)},n{first + shift(*beside)}")
