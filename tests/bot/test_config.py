"""Settings are read as people save them, and a mistake is named by its key."""

import re
from pathlib import Path

import pytest

from bot import config as config_module
from bot.config import Backups, Config, ConfigError, Shards, load_config, play_database_url
from bot.storage.url import read_url

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(config_module, "default_file", lambda: tmp_path / "config.toml")
    return tmp_path / "config.toml"


def test_the_example_holds_the_defaults_and_its_comments_work(file):
    assert load_config(EXAMPLE, {}) == load_config(None, {}) == Config()
    file.write_text(re.sub(r"^# (\w+ = (?!.*\.db.$))", r"\1", EXAMPLE.read_text("utf-8"), flags=re.MULTILINE))
    config = load_config(None, {})
    assert (config.shards, config.backups) == (Shards(4, (0, 1)), Backups(str(Path.home() / "notchkeeper-backups"), 7))


def test_the_environment_wins_unless_it_is_empty(file):
    file.write_text('token = "filed"\ndatabase_url = "sqlite:///filed.db"')
    config = load_config(file, {"DISCORD_TOKEN": " set\n", "NOTCHKEEPER_DATABASE_URL": "sqlite:///set.db"})
    assert (config.token, config.database_url) == ("set", "sqlite:///set.db")
    assert load_config(file, {"DISCORD_TOKEN": ""}).token == "filed"


def test_play_has_its_own_database_unless_the_variable_is_set():
    assert play_database_url({}) != Config().database_url
    assert play_database_url({"NOTCHKEEPER_DATABASE_URL": "sqlite:///set.db"}) == "sqlite:///set.db"


def test_relative_paths_start_from_the_file(file, tmp_path):
    file.write_text('database_url = "sqlite:///data/bot.db"\nbackups.folder = "old"')
    config = load_config(file, {})
    assert (config.database_url, config.backups.folder) == (str(tmp_path / "data/bot.db"), str(tmp_path / "old"))


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        (r'database_url = "sqlite:///C:\Users\ann\nk.db"', r"sqlite:///C:\Users\ann\nk.db"),
        (r'database_url="D:\temp\nk.db"  # "mine"', r"D:\temp\nk.db"),
        (r"database_url = 'C:\Users\ann\nk.db'", r"C:\Users\ann\nk.db"),
        (r'database_url = "C:\\Users\\ann\\nk.db"', r"C:\Users\ann\nk.db"),
        (r'database_url = "\\server\share\nk.db"', r"\\server\share\nk.db"),
        (r'database_url = "\\\\server\\share\\nk.db"', r"\\server\share\nk.db"),
        (r"""backups.folder = "D:\O'Neil #2\backups\" # There""", "D:\\O'Neil #2\\backups\\"),
        (r'backups = { folder = "D:\backups", keep = 2 }', r"D:\backups"),
        (r'backups.folder = "D:\u2024"', r"D:\u2024"),
        (r'backups.folder = "/home/zo\u00eb/\"old\""', '/home/zoë/"old"'),
        (r'backups.folder = "/home/zo\u00eb"', "/home/zoë"),
    ],
)
def test_the_backslashes_of_a_path_are_kept_in_any_quotes(file, line, meant):
    file.write_text(line, encoding="utf-8-sig", newline="\r\n")
    settings = config_module._parse(file)
    assert (settings.get("database_url") or settings["backups"]["folder"]) == meant


def test_backslashes_lead_to_the_same_folders_on_every_system(file, tmp_path):
    file.write_text('database_url = "sqlite:///data\\nk.db"\n[backups]\nfolder = "data\\backups\\"')
    config = load_config(file, {})
    assert (Path(config.database_url), Path(config.backups.folder)) == (
        tmp_path / "data" / "nk.db",
        tmp_path / "data" / "backups",
    )


def test_the_folder_of_the_file_is_never_read_as_part_of_a_url(tmp_path):
    (folder := tmp_path / "a%20b").mkdir()
    (folder / "config.toml").write_text('database_url = "sqlite:///nk.db"')
    assert read_url(load_config(folder / "config.toml", {}).database_url).database == str(folder / "nk.db")


def test_a_file_that_notepad_named_is_not_passed_over(file):
    file.with_name("config.toml.txt").write_text('token = "abc"')
    with pytest.raises(ConfigError, match=r"Rename it config\.toml\."):
        load_config(None, {})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_editors_file_is_read(file, encoding, newline):
    file.write_text('token = "abc" # é\nlog_level = "DEBUG"\n', encoding=encoding, newline=newline)
    assert load_config(file, {}) == Config(token="abc", log_level="debug")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('tokn = "hunter2"', "`tokn` is not a setting"),
        ('[backups]\ntoken = "hunter2"', "`backups.token` is not a setting"),
        ("token = hunter2", "See `token`"),
        ('token = "hunter2', "See `token`"),
        ("token = “hunter2”", "See `token`"),
        ('token = "Bot hunter2"', "`token`"),
        (r'database_url = """D:\nk.db"""', "`database_url` holds a tab, a line break"),
        (r"database_url = D:\nk.db", "See `database_url`"),
        (r"backups.folder = '%APPDATA%\old'", "`backups.folder` has a %VARIABLE%"),
        ("token = 5", "`token` is wrong"),
        ('log_level = "hunter2"', "`log_level` must be"),
        ("backups.keep = -1", "`backups.keep` is wrong"),
        ('shards.count = "two"', "`shards.count` is wrong"),
        ("shards.ids = [0]", "`ids` needs `count`"),
        ("[shards]\ncount = 2\nids = [2]", "from 0 to 1"),
        ("[shards]\ncount = 2\nids = []", "`shards.ids` is wrong"),
    ],
)
def test_a_mistake_is_named_by_its_key_and_quotes_no_secret(file, text, named):
    file.write_text(text, encoding="utf-8")
    with pytest.raises(ConfigError, match=named) as raised:
        load_config(file, {})
    assert "hunter2" not in str(raised.value)


def test_a_file_in_a_legacy_encoding_is_refused(file):
    file.write_text('backups.folder = "Zoë"', encoding="cp1252")
    with pytest.raises(ConfigError, match="isn't UTF-8"):
        load_config(file, {})


def test_a_file_that_was_asked_for_must_exist(file):
    with pytest.raises(ConfigError, match="can't be read"):
        load_config(file, {})


def test_secrets_stay_out_of_printed_text():
    config = Config(token="a.b.c", database_url="postgresql://ann:p%40ss@127.0.0.1/game")
    assert (
        config.redact(f"Bot a.b.c, p@ss, {config.database_url}") == "Bot ***, ***, postgresql://ann:***@127.0.0.1/game"
    )
    assert "a.b.c" not in repr(config)
    assert "p%40ss" not in str(config)
