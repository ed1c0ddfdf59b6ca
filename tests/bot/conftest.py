from tests.bot.game import game  # noqa: F401  A fixture for every test here.
