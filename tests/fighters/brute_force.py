"""A brute-force reference for the model `fighters`, as an exec: engine. Not checked against the game.

It follows docs/games/fighters.md. Every frame it tries every triangle of the ground and every face of every box,
in world coordinates and exact fractions: there is no walk, no broad phase and no object's frame.

    hbx fuzz fighters --against 'exec:python3 tests/fighters/brute_force.py'
"""

import functools
import itertools
import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

Vector = tuple[int, int, int]
Place = tuple[int, int, int]
Keys = dict[str, int]

CELL = 16
HEIGHTS = {symbol: 8 * n for n, symbol in enumerate(".123456789#")}
ANGLES = sorted(
    ((c, s) for c in range(-65, 66) for s in range(-65, 66) if c * c + s * s == 65 * 65),
    key=lambda point: math.atan2(point[1], point[0]) % math.tau,
)
FINE = 65**3  # boxes are held in steps of 1 / FINE px, in which a turned corner is whole
INSTANT = Fraction(1, 10**30)  # shorter than the time between any two events on a segment
AT_REST = {"z": 96, "heading": 0, "pitch": 0, "speed": 24, "flags": 0xB, "target": 0, "self": 0, "side": 0}
NO_HITS = {"hit": 0, "block": 0, "block_at": -1, "block_box": 0, "object": 0, "object_at": -1, "object_box": 0}
COLUMNS = ["x", "y", "z", "heading", "pitch", "speed", *NO_HITS, "flags", "target", "self", "side"]
UPPER, LOWER, FLAT, STRUCTURE, OBJECT = 1, 2, 3, 4, 5


def minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def times(a: Vector, factor: int) -> Vector:
    return a[0] * factor, a[1] * factor, a[2] * factor


def total(*vectors: Vector) -> Vector:
    x, y, z = zip(*vectors)
    return sum(x), sum(y), sum(z)


def dot(a: Vector, b: Vector) -> int:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@functools.cache
def axes(heading: int, pitch: int, roll: int) -> tuple[Vector, Vector, Vector]:
    """Where the x, y and z axes of a turned thing point. Each is FINE long."""
    (ch, sh), (cp, sp), (cr, sr) = (ANGLES[angle % 36] for angle in (heading, pitch, roll))
    nose, wing, fin = (cp * ch, cp * sh, sp * 65), (-sh * 65, ch * 65, 0), (-sp * ch, -sp * sh, cp * 65)
    return times(nose, 65), total(times(wing, cr), times(fin, sr)), total(times(fin, cr), times(wing, -sr))


class Hit(NamedTuple):
    at: Fraction
    surface: int
    object: int = 0
    box: int = 0

    def precedence(self) -> tuple[Fraction, int]:
        return self.at - (0 if self.object else Fraction(1, 32)), self.box


@functools.cache
def normals(top_left: int, top_right: int, bottom_left: int, bottom_right: int) -> tuple[tuple[int, Vector], ...]:
    """The upward normal of each half of a cell whose corners have these heights."""
    right, down = (CELL, 0, top_right - top_left), (0, CELL, bottom_left - top_left)
    across = CELL, CELL, bottom_right - top_left
    return (UPPER, cross(right, across)), (LOWER, cross(across, down))


class Ground:
    def __init__(self, rows: list[str], origin: Vector) -> None:
        self.origin = origin
        # Each triangle is its plane, a x + b y + c z = level, and its place: column, row and half.
        self.triangles: list[tuple[int, int, int, int, Place]] = []
        border = "." * len(rows[0])
        heights = [[HEIGHTS[symbol] for symbol in f".{row}."] for row in (border, *rows, border)]
        for row, (top, bottom) in enumerate(itertools.pairwise(heights), -1):
            for column, corners in enumerate(zip(top, top[1:], bottom, bottom[1:]), -1):
                x, y, z = origin[0] + column * CELL, origin[1] + row * CELL, corners[0]
                for half, (a, b, c) in normals(*corners):
                    self.triangles.append((a, b, c, a * x + b * y + c * z, (column, row, half)))

    def triangle_under(self, start: Vector, move: Vector, at: Fraction) -> Place:
        """The column, the row and the half that this point of the segment is over."""
        (column, x), (row, y) = (
            divmod((start[n] - self.origin[n]) * at.denominator + move[n] * at.numerator, CELL * at.denominator)
            for n in (0, 1)
        )
        return column, row, UPPER if x >= y else LOWER

    def hit(self, start: Vector, end: Vector) -> Hit | None:
        (x0, y0, z0), (x1, y1, z1), move = start, end, minus(end, start)
        first_column, first_row, _ = self.triangle_under(start, move, Fraction(0))

        @functools.cache
        def crossing(normal: Vector, level: int) -> tuple[Fraction, Place]:
            at = Fraction(level - dot(normal, start), dot(normal, move))
            return at, self.triangle_under(start, move, at + INSTANT)

        hits = []
        for a, b, c, level, place in self.triangles:
            if a * x1 + b * y1 + c * z1 < level <= a * x0 + b * y0 + c * z0:
                at, under = crossing((a, b, c), level)
                if under == place and abs(place[0] - first_column) + abs(place[1] - first_row) < 20:
                    hits.append(Hit(at, place[2]))
        if not hits and z1 < 0 <= z0:
            return Hit(Fraction(z0, z0 - z1), FLAT)
        return min(hits, default=None)


class Face(NamedTuple):
    corner: Vector
    edges: tuple[Vector, Vector]
    outward: Vector


@dataclass
class Solid:
    """One box, in the world."""

    number: int
    marks: int
    owner_id: int
    owner: Keys
    faces: list[Face]

    def special(self) -> bool:
        return bool(self.owner["structure"] and self.owner["flags"] & 0x408000)

    def wanted(self, state: Keys) -> bool:
        on = {bit for bit in (0x2, 0x4, 0x8, 0x10, 0x20, 0x40, 0x80, 0x200) if state["flags"] & bit}
        objections = (
            0x4 in on and self.owner_id != state["target"],
            not on & {0x4, 0x8} and not (0x2 in on and self.special()),
            on & {0x10, 0x20} == {0x20} and self.owner["flags"] & 0x80 != state["side"] & 0x80,
            0x40 in on and self.owner["class"] == 4,
            0x80 not in on and self.marks & 0x40 != 0,
            0x200 in on and self.owner_id == state["self"],
        )
        return not any(objections)

    def contacts(self, start: Vector, move: Vector) -> Iterator[Fraction]:
        """The segment's start, if that is in the box, and wherever it crosses a face."""
        if all(dot(minus(start, face.corner), face.outward) <= 0 for face in self.faces):
            yield Fraction(0)
        for face in self.faces:
            offset = minus(start, face.corner)
            gap, approach = dot(offset, face.outward), -dot(move, face.outward)
            if approach < 0:
                gap, approach = -gap, -approach
            if approach and 0 <= gap <= approach:
                point = total(times(offset, approach), times(move, gap))
                if all(0 <= dot(point, edge) <= dot(edge, edge) * approach for edge in face.edges):
                    yield Fraction(gap, approach)


def low_and_size(line: Keys) -> tuple[Vector, Vector]:
    return (line["x"], line["y"], line["z"]), (line["width"], line["height"], max(line["tall"], 1))


def solids_of(lines: list[Keys]) -> Iterator[Solid]:
    for number, line in enumerate(lines, 1):
        owner_id = max(n for n in range(1, number + 1) if n == 1 or not lines[n - 1]["part"])
        owner = lines[owner_id - 1]
        low, size = low_and_size(owner)
        pivot = total(low, (size[0] // 2, size[1] // 2, size[2] // 2))
        directions = axes(owner["heading"], owner["pitch"], owner["roll"])
        low, size = low_and_size(line)
        corner = total(times(pivot, FINE), *map(times, directions, minus(low, pivot)))
        edges = list(map(times, directions, size))
        faces = []
        for n, edge in enumerate(edges):
            others = edges[n - 1], edges[n - 2]
            faces += [Face(corner, others, times(edge, -1)), Face(total(corner, edge), others, edge)]
        yield Solid(number, line["marks"], owner_id, owner, faces)


class Flight:
    def __init__(self, rows: list[str], origin: Vector, lines: list[Keys], start: Keys) -> None:
        self.ground = Ground(rows, origin)
        self.airspace = (
            range(origin[0], origin[0] + CELL * len(rows[0])),
            range(origin[1], origin[1] + CELL * len(rows)),
            range(-64, 256),
        )
        self.state = AT_REST | NO_HITS | start
        self.solids = [solid for solid in solids_of(lines) if solid.wanted(self.state)]

    def hits(self, start: Vector, move: Vector) -> Iterator[Hit]:
        if self.state["flags"] & 0x1 and (hit := self.ground.hit(start, total(start, move))):
            yield hit
        for solid in self.solids:
            for at in solid.contacts(times(start, FINE), times(move, FINE)):
                yield Hit(at, STRUCTURE if solid.special() else OBJECT, solid.owner_id, solid.number)

    def query(self, start: Vector, move: Vector) -> Keys:
        hits = sorted(self.hits(start, move), key=Hit.precedence)
        block = next((hit for hit in hits if hit.surface != OBJECT), None)
        thing = next((hit for hit in hits if hit.surface == OBJECT), None)
        found = dict(NO_HITS)
        if block:
            found.update(hit=0xFFFF, block=block.surface, block_at=int(block.at * 65536), block_box=block.box)
        if thing:
            found.update(object=thing.object, object_at=int(thing.at * 65536), object_box=thing.box)
            if not block or thing.at < block.precedence()[0]:
                found["hit"] = thing.object
        return found

    def play(self, buttons: str) -> None:
        s = self.state
        s["heading"] = (s["heading"] + ("R" in buttons) - ("L" in buttons)) % 36
        s["pitch"] = max(-9, min(9, s["pitch"] + ("U" in buttons) - ("D" in buttons)))
        s["speed"] = max(0, min(511, s["speed"] + 2 * ("A" in buttons) - 2 * ("B" in buttons)))
        dx, dy, dz = (int(Fraction(n * s["speed"], FINE)) for n in axes(s["heading"], s["pitch"], 0)[0])
        start = s["x"], s["y"], s["z"]
        end = total(start, (dx, dy, dz))
        s.update(self.query(start, (dx, dy, dz)))
        if not s["block"] and all(place in room for place, room in zip(end, self.airspace)):
            s["x"], s["y"], s["z"] = end
        else:
            s["heading"], s["pitch"] = (s["heading"] + 18) % 36, -s["pitch"]

    def row(self) -> str:
        return " ".join(str(self.state[name]) for name in COLUMNS)


def keys_of(words: list[str]) -> Keys:
    return {name: int(value) for name, value in (word.split("=") for word in words)}


def serve() -> None:
    print("hbx-engine 1")
    print("name brute-force reference (tests/fighters/brute_force.py), not checked against the game")
    print("columns", *COLUMNS)
    print("can state terrain objects opposing")
    print("ready", flush=True)
    rows: list[str] = []
    lines: list[Keys] = []
    origin = (0, 0, 0)
    for request in sys.stdin:
        match request.split():
            case ["case", game]:
                if game != "fighters":
                    sys.exit(f"this engine plays fighters, not {game}")
                rows, lines = [], []
            case ["origin", x, y]:
                origin = (int(x), int(y), 0)
            case ["row", row]:
                rows.append(row)
            case ["object", *words]:
                lines.append(keys_of(words))
            case ["start", x, y, *words]:
                flight = Flight(rows, origin, lines, {"x": int(x), "y": int(y)} | keys_of(words))
                print(flight.row())
            case ["input", buttons]:
                flight.play(buttons)
                print(flight.row())
            case ["end"]:
                print("end", flush=True)


if __name__ == "__main__":
    serve()
