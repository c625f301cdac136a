#!/usr/bin/env python3
"""A small platformer engine, meant to move as the game `testcart` does, that speaks hbx's engine protocol.

It has one mistake, which ../tutorial.md finds. Positions are in px, and speeds in px per frame.
"""

import math
import sys
from dataclasses import dataclass, field

TILE = 16
WIDTH = 12
HEIGHT = 16
ACCELERATION = 0.09375
FRICTION = 0.0625
TOP_SPEED = 2.0
JUMP_SPEED = -5.25
RISE_GRAVITY = 0.25
FALL_GRAVITY = 0.5
TOP_FALL = 4.0
GRACE_FRAMES = 4  # in which he may still jump, after walking off a ledge


def clamp(value: float, limit: float) -> float:
    return max(-limit, min(value, limit))


def tile_start(position: float) -> float:
    return position // TILE * TILE


@dataclass
class Stage:
    rows: list[str] = field(default_factory=list)

    def solid(self, x: float, y: float) -> bool:
        column, row = math.floor(x / TILE), math.floor(y / TILE)
        return 0 <= row < len(self.rows) and 0 <= column < len(self.rows[row]) and self.rows[row][column] == "#"


@dataclass
class Player:
    x: float = 0.0  # the body's top left corner
    y: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    grace: int = GRACE_FRAMES
    jump_held: bool = False

    def step(self, stage: Stage, buttons: str) -> None:
        self.steer(buttons)
        self.jump(buttons)
        self.move(stage)
        self.pull_down(buttons)

    def steer(self, buttons: str) -> None:
        way = ("R" in buttons) - ("L" in buttons)
        if way:
            self.vx = clamp(self.vx + way * ACCELERATION, TOP_SPEED)
        else:
            self.vx -= clamp(self.vx, FRICTION)

    def jump(self, buttons: str) -> None:
        if "A" in buttons and not self.jump_held and self.grace > 0:
            self.vy, self.grace = JUMP_SPEED, 0
        self.grace = max(self.grace - 1, 0)
        self.jump_held = "A" in buttons

    def pull_down(self, buttons: str) -> None:
        gravity = RISE_GRAVITY if self.vy < 0 and "A" in buttons else FALL_GRAVITY
        self.vy = min(self.vy + gravity, TOP_FALL)

    def move(self, stage: Stage) -> None:
        self.x += self.vx
        side = self.x + WIDTH - 1 if self.vx > 0 else self.x
        if self.vx != 0 and (stage.solid(side, self.y) or stage.solid(side, self.y + HEIGHT - 1)):
            self.x, self.vx = tile_start(side) + (-WIDTH if self.vx > 0 else TILE), 0.0

        self.y += self.vy
        edge = self.y if self.vy < 0 else self.y + HEIGHT
        if stage.solid(self.x, edge) or stage.solid(self.x + WIDTH - 1, edge):
            if self.vy < 0:
                self.y, self.vy = tile_start(edge) + TILE, 0.0
            else:
                self.y, self.vy, self.grace = tile_start(edge) - HEIGHT, 0.0, GRACE_FRAMES


def serve() -> None:
    """All that hbx needs of an engine. ../engines.md has the protocol."""
    print("hbx-engine 1")
    print("columns x y")
    print("can opposing")
    print("ready", flush=True)
    stage, player = Stage(), Player()
    for line in sys.stdin:
        match line.split():
            case ["case", _game]:
                stage = Stage()
            case ["row", cells]:
                stage.rows.append(cells)
            case ["start", x, y, *_state]:
                player = Player(float(x), float(y))
                print(player.x, player.y)
            case ["input", buttons]:
                player.step(stage, buttons)
                print(player.x, player.y)
            case ["end"]:
                print("end", flush=True)


if __name__ == "__main__":
    serve()
