"""Joins a room, walks and dashes with prediction, and prints what it saw as a line of JSON.

    python3 client.py ws://127.0.0.1:7777
"""

import argparse
import asyncio
import json
import sys
import time
from collections import deque

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

import messages
from messages import Pong, Snapshot, Welcome
from movement import DASH, STEP, Input, State
from wire import Malformed

# A player stops this many steps ahead of a host that does not answer.
MOST_PENDING = 120
COMPASS = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]


class Player:
    """Our own body, run ahead of the host by the inputs that it has yet to apply."""

    def __init__(self, welcome: Welcome) -> None:
        self.rules = welcome.rules
        self.state = welcome.state
        self.sent = 0
        self.pending: deque[Input] = deque()

    def predict(self, given: Input) -> bytes:
        """Runs an input, and gives the message that tells the host of it."""
        self.state = self.rules.step(self.state, given)
        self.pending.append(given)
        self.sent += 1
        return messages.inputs(self.sent, [given])

    def reconcile(self, last_applied: int, state: State) -> bool:
        """Starts again from the host's state, and says whether that changed the prediction."""
        while self.pending and len(self.pending) > self.sent - last_applied:
            self.pending.popleft()
        for given in self.pending:
            state = self.rules.step(state, given)
        predicted, self.state = self.state, state
        return predicted != state


class Visit:
    """One connection, from its welcome to the last input's answer."""

    def __init__(self, socket: ClientConnection, welcome: Welcome, steps: int) -> None:
        self.socket = socket
        self.welcome = welcome
        self.steps = steps
        self.player = Player(welcome)
        self.labels: dict[int, bytes] = {}
        self.snapshots = self.corrections = self.dashing = 0
        self.round_trip: int | None = None

    async def walk(self) -> None:
        await self.socket.send(messages.ping(microseconds()))
        due = time.monotonic()
        while self.player.sent < self.steps:
            if len(self.player.pending) < MOST_PENDING:
                step = self.player.sent
                given = Input(COMPASS[step // 25 % 8], flags=DASH if step % 40 == 10 else 0)
                await self.socket.send(self.player.predict(given))
                self.dashing += self.player.state.dash > 0
            # Time lost in a stall is not made up for, as a burst would only queue at the host.
            due = max(due + STEP, time.monotonic())
            await asyncio.sleep(due - time.monotonic())

    async def listen(self) -> Snapshot:
        """Gives the snapshot in which the host has applied every input."""
        while True:
            match await receive(self.socket):
                case Snapshot() as snapshot:
                    self.snapshots += 1
                    self.corrections += self.player.reconcile(snapshot.last_applied, snapshot.state)
                    self.labels |= snapshot.arrivals
                    for gone in snapshot.departures:
                        self.labels.pop(gone, None)
                    if snapshot.last_applied == self.steps:
                        return snapshot
                case Pong(sent=sent):
                    self.round_trip = microseconds() - sent

    async def run(self) -> dict[str, object]:
        _, last = await asyncio.gather(self.walk(), self.listen())
        return {
            "player": self.welcome.player,
            "inputs": last.last_applied,
            "dashing_steps": self.dashing,
            "snapshots": self.snapshots,
            "corrections": self.corrections,
            "start": self.welcome.state.position,
            "end": self.player.state.position,
            "body": last.bodies[self.welcome.player].position,
            "in_sight": sorted(self.labels),
            "round_trip_us": self.round_trip,
        }


def microseconds() -> int:
    return time.monotonic_ns() // 1000


async def receive(socket: ClientConnection) -> messages.Message:
    return messages.decode(await socket.recv(decode=False))


async def play(url: str, room: str, name: str, steps: int) -> dict[str, object]:
    # Leaving this block closes with 1000, which frees the seat at once.
    async with connect(url, proxy=None, compression=None) as socket:
        await socket.send(messages.hello(room, name))
        welcome = await receive(socket)
        if not isinstance(welcome, Welcome):
            raise Malformed("the host's first message is not a welcome")
        return await Visit(socket, welcome, steps).run()


def main() -> None:
    parser = argparse.ArgumentParser(description="Walks about a room, and prints what it saw.")
    parser.add_argument("url", help="the host, such as ws://127.0.0.1:7777")
    parser.add_argument("--room", default="")
    parser.add_argument("--name", default="Python")
    parser.add_argument("--steps", type=int, default=180, help="how many inputs to send, at 60 a second")
    args = parser.parse_args()
    try:
        print(json.dumps(asyncio.run(play(args.url, args.room, args.name, args.steps))))
    except (OSError, WebSocketException, Malformed) as error:
        sys.exit(f"cannot play at {args.url}: {error}")


if __name__ == "__main__":
    main()
