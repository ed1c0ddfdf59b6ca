"""What the service needs from `bot.buttons`, which lies above it."""

from typing import Protocol

from bot.message import Button, Row
from bot.storage.records import StoredCampaign
from rules.characters.character import Character
from rules.fight import Fight
from rules.table import Table


class Layout(Protocol):
    def tracker_rows(self, table: Table, fight: Fight, stored: StoredCampaign) -> tuple[Row, ...]: ...

    def result_buttons(self, table: Table, stored: StoredCampaign) -> list[Button]: ...

    def call_buttons(self, table: Table, stored: StoredCampaign, character: Character) -> list[Button]: ...
