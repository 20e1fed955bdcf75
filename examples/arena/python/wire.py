"""The protocol's field types, as docs/protocol.md gives them."""

import math
import struct


class Malformed(ValueError):
    """Bytes that are not what the protocol says."""


class Reader:
    """Takes big-endian fields from the front of some bytes."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0

    def left(self) -> int:
        return len(self._data) - self._at

    def end(self) -> None:
        if self.left():
            raise Malformed(f"{self.left()} bytes follow the last field")

    def take(self, count: int) -> bytes:
        if count > self.left():
            raise Malformed("the message ends in the middle of a field")
        self._at += count
        return self._data[self._at - count : self._at]

    def unsigned(self, bits: int) -> int:
        return int.from_bytes(self.take(bits // 8), "big")

    def signed(self, bits: int) -> int:
        return int.from_bytes(self.take(bits // 8), "big", signed=True)

    def f64(self) -> float:
        value: float = struct.unpack(">d", self.take(8))[0]
        if not math.isfinite(value):
            raise Malformed("a number is not finite")
        return value

    def pair(self) -> tuple[float, float]:
        return self.f64(), self.f64()

    def flag(self) -> bool:
        value = self.unsigned(8)
        if value > 1:
            raise Malformed("a bool is neither 0 nor 1")
        return value == 1

    def items(self) -> range:
        """Reads a list's count, for the caller to read that many items."""
        return range(self.unsigned(32))

    def blob(self) -> bytes:
        return self.take(self.unsigned(32))


def blob(data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + data
