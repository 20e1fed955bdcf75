"""The built-in movement. Python's floats are binary64, so it gives the host's very bits."""

import struct
from dataclasses import dataclass
from math import floor
from typing import Self

from wire import Malformed, Reader

STEP = 1.0 / 60.0
DIAGONAL = 0.7071067811865476
GAP = 0.01
DASH = 1 << 0
X, Y = 0, 1

Pair = tuple[float, float]


@dataclass(frozen=True)
class Input:
    axes: tuple[int, int]
    aim: int = 0
    flags: int = 0

    @classmethod
    def read(cls, r: Reader) -> Self:
        return cls((r.signed(8), r.signed(8)), r.unsigned(8), r.unsigned(16))

    def encode(self) -> bytes:
        return struct.pack(">bbBH", *self.axes, self.aim, self.flags)


@dataclass(frozen=True)
class State:
    position: Pair
    velocity: Pair
    direction: Pair
    dash: int
    cooldown: int
    can_move: bool
    can_dash: bool

    @classmethod
    def read(cls, r: Reader) -> Self:
        return cls(r.pair(), r.pair(), r.pair(), r.unsigned(16), r.unsigned(16), r.flag(), r.flag())

    def encode(self) -> bytes:
        pairs = struct.pack(">6d", *self.position, *self.velocity, *self.direction)
        return pairs + struct.pack(">HH??", self.dash, self.cooldown, self.can_move, self.can_dash)


@dataclass(frozen=True)
class Rules:
    speed: float
    dash_speed: float
    dash_steps: int
    cooldown: int
    half_box: Pair
    tile_size: float
    columns: int
    rows: int
    tiles: bytes

    @classmethod
    def read(cls, r: Reader) -> Self:
        rules = cls(
            speed=r.f64(),
            dash_speed=r.f64(),
            dash_steps=r.unsigned(16),
            cooldown=r.unsigned(16),
            half_box=r.pair(),
            tile_size=r.f64(),
            columns=r.unsigned(16),
            rows=r.unsigned(16),
            tiles=r.blob(),
        )
        if len(rules.tiles) != (rules.columns * rules.rows + 7) // 8:
            raise Malformed("the tiles do not fit the grid")
        return rules

    def blocked(self, column: int, row: int) -> bool:
        if not (0 <= column < self.columns and 0 <= row < self.rows):
            return True
        i = row * self.columns + column
        return self.tiles[i // 8] & (0x80 >> (i % 8)) != 0

    def step(self, state: State, given: Input) -> State:
        dash, cooldown, direction = state.dash, max(state.cooldown - 1, 0), state.direction

        x, y = 0.0, 0.0
        if state.can_move and dash == 0:
            x, y = sign(given.axes[X]), sign(given.axes[Y])
        if x and y:
            x, y = x * DIAGONAL, y * DIAGONAL
        if x or y:
            direction = x, y

        if given.flags & DASH and state.can_move and state.can_dash and dash == cooldown == 0:
            dash, cooldown = self.dash_steps, self.cooldown
        if dash > 0:
            velocity = direction[X] * self.dash_speed, direction[Y] * self.dash_speed
            dash -= 1
        else:
            velocity = x * self.speed, y * self.speed

        position = self._slide(X, state.position, velocity), state.position[Y]
        position = position[X], self._slide(Y, position, velocity)
        return State(position, velocity, direction, dash, cooldown, state.can_move, state.can_dash)

    def _slide(self, axis: int, position: Pair, velocity: Pair) -> float:
        """The position on one axis after a step along it."""
        now, other = position[axis], position[1 - axis]
        half, other_half = self.half_box[axis], self.half_box[1 - axis]
        size = self.tile_size
        d = velocity[axis] * STEP
        if d == 0.0:
            return now

        across = range(floor((other - other_half) / size), floor((other + other_half) / size) + 1)

        def stops(t: int) -> bool:
            return any(self.blocked(t, u) if axis == X else self.blocked(u, t) for u in across)

        ahead = now + d
        if d > 0.0:
            for t in range(floor((now + half) / size), floor((ahead + half) / size) + 1):
                if stops(t):
                    return (t * size - half) - GAP
        else:
            for t in range(floor((now - half) / size), floor((ahead - half) / size) - 1, -1):
                if stops(t):
                    return ((t + 1) * size + half) + GAP
        return ahead


def sign(value: int) -> float:
    return float((value > 0) - (value < 0))
