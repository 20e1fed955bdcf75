"""What a client sends, and what a host answers."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass

from movement import Input, Pair, Rules, State
from wire import Malformed, Reader, blob

VERSION = 1
NEW_BODY = bytes(16)


def hello(room: str, name: str, token: bytes = NEW_BODY, game_version: int = 0, ticket: bytes = b"") -> bytes:
    head = struct.pack(">BH16sI", 0x01, VERSION, token, game_version)
    return head + blob(room.encode()) + blob(name.encode()) + blob(ticket)


def inputs(first: int, batch: Sequence[Input]) -> bytes:
    return struct.pack(">BIB", 0x02, first, len(batch)) + b"".join(each.encode() for each in batch)


def ping(time: int) -> bytes:
    return struct.pack(">BQ", 0x03, time)


@dataclass(frozen=True)
class Welcome:
    player: int
    token: bytes
    resumed: bool
    rules: Rules
    state: State


@dataclass(frozen=True)
class Body:
    position: Pair
    aim: int
    anim: int
    hp: int
    flags: int


@dataclass(frozen=True)
class Snapshot:
    tick: int
    time: int
    last_applied: int
    state: State
    arrivals: dict[int, bytes]
    departures: list[int]
    bodies: dict[int, Body]


@dataclass(frozen=True)
class Pong:
    sent: int
    host_time: int


@dataclass(frozen=True)
class Game:
    data: bytes


Message = Welcome | Snapshot | Pong | Game


def decode(data: bytes) -> Message:
    r = Reader(data)
    message: Message
    match r.unsigned(8):
        case 0x81:
            message = Welcome(r.signed(32), r.take(16), r.flag(), Rules.read(r), State.read(r))
        case 0x82:
            message = _snapshot(r)
        case 0x83:
            message = Pong(r.unsigned(64), r.unsigned(64))
        case 0x84:
            message = Game(r.take(r.left()))
        case kind:
            raise Malformed(f"no message has the kind {kind:#04x}")
    r.end()
    return message


def _snapshot(r: Reader) -> Snapshot:
    tick, time, last_applied, state = r.unsigned(32), r.unsigned(64), r.unsigned(32), State.read(r)
    origin = r.signed(32), r.signed(32)
    arrivals = {r.signed(32): r.blob() for _ in r.items()}
    departures = [r.signed(32) for _ in r.items()]
    bodies = {r.signed(32): _body(r, origin) for _ in r.items()}
    return Snapshot(tick, time, last_applied, state, arrivals, departures, bodies)


def _body(r: Reader, origin: tuple[int, int]) -> Body:
    position = origin[0] + r.signed(16) / 8, origin[1] + r.signed(16) / 8
    return Body(position, aim=r.signed(8), anim=r.unsigned(8), hp=r.signed(32), flags=r.unsigned(16))
