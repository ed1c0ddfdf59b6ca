"""A channel's own rate limit: a fixed window that opens with the first request."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass


@dataclass
class Window:
    bucket: str
    most: int
    closes_at: float  # by ``time.perf_counter``
    requests: int = 0

    @property
    def exceeded(self) -> bool:
        return self.requests > self.most

    @property
    def seconds_left(self) -> float:
        """Rounded up, so that a client which waits this long finds the window closed."""
        return math.ceil(max(0, self.closes_at - time.perf_counter()) * 1000) / 1000

    def headers(self) -> dict[str, str]:
        left = self.seconds_left
        refusal = {"Retry-After": str(math.ceil(left)), "X-RateLimit-Scope": "user"} if self.exceeded else {}
        return {
            "X-RateLimit-Bucket": self.bucket,
            "X-RateLimit-Limit": str(self.most),
            "X-RateLimit-Remaining": str(max(0, self.most - self.requests)),
            "X-RateLimit-Reset": f"{time.time() + left:.3f}",
            "X-RateLimit-Reset-After": f"{left:.3f}",
            **refusal,
        }
