"""What passes between the bot and a worker: a job one way, and its finding and then its chart the other."""

from typing import IO

from msgspec import Struct, msgpack

from rules.forecast.summary import Forecast, ForecastRequest
from rules.odds.pools import PoolOdds
from rules.odds.question import FoeOdds, OddsRequest

_HEADER = 4


class Refused(Struct, frozen=True, tag=True):
    why: str


Job = OddsRequest | ForecastRequest
Analysis = PoolOdds | FoeOdds | Forecast


def send(pipe: IO[bytes], value: object) -> None:
    body = msgpack.encode(value)
    pipe.write(len(body).to_bytes(_HEADER) + body)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """The next value, still encoded."""
    length = int.from_bytes(pipe.read(_HEADER))
    body = pipe.read(length)
    if not length or len(body) < length:
        raise EOFError("The other end has gone.")
    return body
