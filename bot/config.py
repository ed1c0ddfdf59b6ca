"""The host's settings, from a TOML file and the environment. The environment wins."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import unquote

import msgspec
import platformdirs
from msgspec import Meta, Struct

from bot.paths import PathError, database_file, full_path
from rules.words.decoding import decode

TOKEN_VARIABLE = "DISCORD_TOKEN"
DATABASE_VARIABLE = "NOTCHKEEPER_DATABASE_URL"
_QUOTED_PATH = re.compile(r"""((?:database_url|folder)["']?\s*=\s*")([^"]+)(?="\s*(?:[#,}]|$))""")
_MEANT_ESCAPE = re.compile(r"\\\\|(?<!:)\\(?:u[0-9A-Fa-f]{4}|U000[0-9A-Fa-f]{5})")


class ConfigError(Exception):
    """`str()` names the file and the key, and never quotes a secret."""


class Backups(Struct, frozen=True, forbid_unknown_fields=True):
    folder: str | None = None  # By default `backups`, beside an SQLite file or else in the data folder.
    keep: Annotated[int, Meta(ge=0)] = 7  # Daily ones. With 0, none is taken.


class Shards(Struct, frozen=True, forbid_unknown_fields=True):
    """Which of Discord's shards this process runs. By default all, in the number that Discord recommends."""

    count: Annotated[int, Meta(ge=1, le=65536)] | None = None
    ids: Annotated[tuple[int, ...], Meta(min_length=1)] | None = None

    def __post_init__(self) -> None:
        if self.ids is None:
            return
        if self.count is None:
            raise ValueError("`ids` needs `count`, the number of shards in all processes together")
        if len(set(self.ids)) < len(self.ids) or not set(self.ids) <= set(range(self.count)):
            raise ValueError(f"`ids` must be different numbers from 0 to {self.count - 1}")

    @property
    def own(self) -> tuple[int, ...]:
        return self.ids or tuple(range(self.count or 1))

    @property
    def share(self) -> float:
        return len(self.own) / (self.count or 1)

    def serve(self, guild_id: int) -> bool:
        return self.ids is None or (guild_id >> 22) % (self.count or 1) in self.ids


def data_folder() -> Path:
    return platformdirs.user_data_path("notchkeeper", appauthor=False)


def default_file() -> Path:
    return platformdirs.user_config_path("notchkeeper", appauthor=False) / "config.toml"


def play_database_url(environment: Mapping[str, str] = os.environ) -> str:
    """Apart from the bot's, so that trying things at a terminal touches no real campaign."""
    return environment.get(DATABASE_VARIABLE, "").strip() or str(data_folder() / "play.db")


class Config(Struct, frozen=True, forbid_unknown_fields=True):
    token: str = ""
    database_url: str = msgspec.field(default_factory=lambda: str(data_folder() / "notchkeeper.db"))
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    backups: Backups = Backups()
    shards: Shards = Shards()

    def __repr__(self) -> str:
        return f"Config(log_level={self.log_level!r}, backups={self.backups}, shards={self.shards})"

    def __rich_repr__(self) -> list[tuple[str, Any]]:
        return [("log_level", self.log_level), ("backups", self.backups), ("shards", self.shards)]

    def redact(self, text: str) -> str:
        """The text without the token or the database's password."""
        passwords = re.findall(r"://[^:/]*:(.+)@", self.database_url)
        passwords += re.findall(r"[?&]password=([^&]+)", self.database_url)
        for secret in filter(None, (self.token, *passwords, *map(unquote, passwords))):
            text = re.sub(rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])", "***", text)
        return text


def load_config(file: Path | None = None, environment: Mapping[str, str] = os.environ) -> Config:
    if file is None and default_file().exists():
        file = default_file()
    elif file is None and (misnamed := default_file().with_suffix(".toml.txt")).exists():
        raise ConfigError(f"An editor has added .txt to the name of {misnamed}. Rename it {misnamed.stem}.")
    config = _read(file.expanduser()) if file else Config()
    token = environment.get(TOKEN_VARIABLE, "").strip() or config.token.strip()
    if not re.fullmatch(r"[!-~]*", token):
        raise ConfigError(f"`token` (or {TOKEN_VARIABLE}) holds a space or an odd character. Copy it again.")
    database_url = environment.get(DATABASE_VARIABLE, "").strip() or config.database_url
    return msgspec.structs.replace(config, token=token, database_url=database_url)


def _read(file: Path) -> Config:
    settings = _parse(file)
    if isinstance(level := settings.get("log_level"), str):
        settings["log_level"] = level.lower()
    try:
        config = msgspec.convert(settings, Config, strict=False)  # So that "7" will do for 7.
    except msgspec.ValidationError as error:
        raise ConfigError(f"{file}: {_by_key(str(error))}") from None
    # Relative paths start from the file, so that every command finds the same database from any folder.
    home, url, backups = file.resolve().parent, config.database_url.strip(), config.backups
    with _naming(file, "database_url"):
        url = str(database_file(url, home) or url)
    if backups.folder:
        with _naming(file, "backups.folder"):
            backups = Backups(str(full_path(backups.folder, home)), backups.keep)
    return msgspec.structs.replace(config, database_url=url, backups=backups)


@contextmanager
def _naming(file: Path, key: str) -> Iterator[None]:
    try:
        yield
    except PathError as error:
        raise ConfigError(f"{file}: `{key}` {error}.") from None


def _parse(file: Path) -> dict[str, Any]:
    try:
        text = decode(file.read_bytes())
    except OSError as error:
        raise ConfigError(f"{file} can't be read: {error.strerror}.") from None
    except UnicodeError:
        raise ConfigError(f"{file} isn't UTF-8 text. Save it again as UTF-8.") from None
    lines = [_QUOTED_PATH.sub(_as_typed, line) for line in re.split(r"\r\n?|\n", text)]
    try:
        return tomllib.loads("\n".join(lines) + "\n")
    except tomllib.TOMLDecodeError as error:
        number = re.search(r"at line (\d+)", str(error))
        key = re.match(r"\s*([\w.-]+)\s*[=:]", lines[int(number[1]) - 1]) if number else None
        hint = f' See `{key[1]}`; text goes in straight quotes, as in key = "text".' if key else ""
        raise ConfigError(f"{file} isn't valid TOML: {error}.{hint}") from None


def _as_typed(setting: re.Match[str]) -> str:
    r"""TOML would refuse the \U of "C:\Users", and make a line break of the \n in "D:\nk.db"."""
    opening, path = setting.groups()
    escaped_already = "\\" not in _MEANT_ESCAPE.sub("", path)
    return opening + (path if escaped_already else path.replace("\\", "\\\\"))


def _by_key(complaint: str) -> str:
    """Rewords msgspec's "Expected `int`, got `str` - at `$.backups.keep`"."""
    problem, _, path = complaint.partition(" - at `$.")
    key = path.rstrip("`")
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        table = {"backups": Backups, "shards": Shards}.get(key, Config)
        known = ", ".join(table.__struct_fields__)
        where = f"Under [{key}] there are" if key else "There are"
        return f"`{key}{'.' if key else ''}{unknown[1]}` is not a setting. {where}: {known}."
    if key == "log_level":
        return "`log_level` must be debug, info, warning or error."
    return f"`{key}` is wrong: {problem.replace(' | null', '')}."
