import sys

import pytest

if sys.platform == "win32":

    @pytest.fixture(autouse=True)
    def _no_bot_processes(monkeypatch):
        def skip(*_, **__):
            pytest.skip("needs POSIX: the loopback Discord stops a bot with signals")

        monkeypatch.setattr("tests.fakediscord.FakeDiscord.launch", skip)
        monkeypatch.setattr("tests.measure.harness.BotProcess.program", skip)
        monkeypatch.setattr("tests.fakediscord.FakeDiscord.log", "")
