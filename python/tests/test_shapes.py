"""Any-angle routes, turns, clearance, and ROS maps in metres."""

import json
import math
import pickle
from pathlib import Path

import numpy as np
import pytest

import mazeway
from mazeway import Grid

EXAMPLES = Path(__file__).parents[2] / "examples"
HALL = mazeway.read(EXAMPLES / "hall.txt")
OFFICE = EXAMPLES / "ros" / "office.yaml"


def test_an_any_angle_route_has_points_and_the_cells_that_it_crosses():
    route = HALL.solve(any_angle=True)
    assert route.points.tolist() == [[2, 2], [9.5, 20.5], [13, 23]]
    assert (route.moves, route.turns, route.directions) == (2, 1, "7.5,18.5 3.5,2.5")
    assert route.cost == route.length == pytest.approx(math.hypot(7.5, 18.5) + math.hypot(3.5, 2.5))
    assert len(route) == route.mask().sum() > 25 and not (route.mask() & HALL.walls()).any()
    assert route.waypoints is None
    prepared = HALL.prepare(any_angle=True)
    assert prepared.solve((2, 2), (13, 23)) == HALL.solve_many((2, 2), (13, 23), any_angle=True)[0] == route
    assert HALL.sees((2, 2), (2, 9)) and not HALL.sees((2, 2), (13, 23))
    with pytest.raises(IndexError):
        HALL.sees((2, 2), (16, 0))
    with pytest.raises(ValueError, match="any_angle.*terrain"):
        Grid.from_costs([[1, 2]]).solve((0, 0), (0, 1), any_angle=True)


def test_a_turn_between_rooms_costs_what_it_does_between_cells():
    rooms = mazeway.parse("+--+--+\n|S    |\n+  +  +\n|    G|\n+--+--+\n")
    route = rooms.solve(turn_cost=3, facing="up")
    assert (route.directions, route.cost) == ("RD", 8)
    assert pickle.loads(pickle.dumps(rooms.prepare(turn_cost=3, facing="up"))).cost((0, 0), (1, 1)) == 8


def test_a_map_and_its_routes_keep_their_metres_in_a_pickle():
    office = mazeway.read(OFFICE, unknown="floor")
    route = office.solve("x=-1.5m,y=1m", office.cell_at(2, 1), radius="0.15m", any_angle=True)
    assert route.waypoints[[0, -1]].tolist() == [[-1.475, 1.025], [2.025, 1.025]]
    assert json.loads(route.text("json"))["waypoints"] == route.waypoints.tolist()
    stored, again, prepared = pickle.loads(
        pickle.dumps([office, route, office.prepare(radius="0.15m", any_angle=True)])
    )
    assert (stored.resolution, stored.origin) == (0.05, (-2, -1.5, 0))
    assert stored.unknown().any() and np.array_equal(stored.unknown(), office.unknown())
    assert again == route == prepared.solve(route.start, route.goal)
    assert np.array_equal(again.waypoints, route.waypoints) and np.array_equal(again.cells, route.cells)
    office.set_wall((1, 1))
    assert office.cell_at(2, 1) == route.goal
    assert (HALL.resolution, HALL.origin, HALL.unknown()) == (None, None, None)


def test_a_bare_radius_below_one_cell_is_asked_about():
    office = mazeway.read(OFFICE)
    with pytest.raises(mazeway.AmbiguousError, match="radius='0.15m'|radius=\"0.15m\"") as doubt:
        office.solve((10, 10), (10, 80), radius=0.15)
    lengths = [office.solve((10, 10), (10, 80), **offer.query).moves for offer in doubt.value.offers]
    assert lengths == [office.solve((10, 10), (10, 80), radius=radius).moves for radius in (3, 0)]
    assert lengths[0] > lengths[1]
