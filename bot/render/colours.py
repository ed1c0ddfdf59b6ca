"""The colours at the edge of an embed. Its words always say the same."""

PLAYERS = 0x5865F2
DANGER = 0xDA373C
CAUTION = 0xF0B03C
GOOD = 0x3BA55D
