"""Game time, in minutes."""

TURN = 10
HOUR = 60
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = 365 * DAY
