"""Numbers, times and lists in words."""

from rules.clock import DAY, HOUR, TURN, WEEK


def small(text: str) -> str:
    return f"-# {text}"


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(number: int, thing: str, things: str = "") -> str:
    return f"{number:,} {thing if number == 1 else things or thing + 's'}"


def duration(minutes: int) -> str:
    """Such as "4 weeks" or "2 days, 3 hours"."""
    if minutes >= 2 * WEEK and not minutes % WEEK:
        return counted(minutes // WEEK, "week")
    parts = ((minutes // DAY, "day"), (minutes % DAY // HOUR, "hour"), (minutes % HOUR // TURN, "turn"))
    return ", ".join(counted(number, unit) for number, unit in parts if number) or "no time"


def time_of_day(clock: int) -> str:
    return f"day {clock // DAY + 1}, {clock % DAY // HOUR:02}:{clock % HOUR:02}"
