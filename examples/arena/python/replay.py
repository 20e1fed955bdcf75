"""Runs the movement alone, to compare its bits with those of another port.

Standard input has rules, a state, and then inputs to its end. Standard output gets the state after
each input. All are in their wire form.
"""

import sys

from movement import Input, Rules, State
from wire import Reader


def main() -> None:
    r = Reader(sys.stdin.buffer.read())
    rules, state = Rules.read(r), State.read(r)
    while r.left():
        state = rules.step(state, Input.read(r))
        sys.stdout.buffer.write(state.encode())


if __name__ == "__main__":
    main()
