"""What careless people and odd keyboards send."""

ODD = (
    "@everyone <@1> **x_",
    "*" * 40,
    "💀" * 40,
    "a, b",
    "party",
    " ",
    "-",
    "\x00",
    "9" * 5000,
    "x" * 6000,
    "'; DROP TABLE journal; --",
    "{who} {0} %s",
    "Goblin 0-9999",
    "٣",
    "https://example.com [a](b)",
    "line\nbreak",
)
