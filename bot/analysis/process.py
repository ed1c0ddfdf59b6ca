"""The bot's end of one worker process. Every call here blocks."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Timer

from bot.analysis.wire import Job, receive, send

COMMAND = (sys.executable, "-P", "-m", "bot.analysis.worker")
_ROOT = Path(__file__).resolve().parents[2]
_NOT_ITS_BUSINESS = ("DISCORD_TOKEN", "NOTCHKEEPER_DATABASE_URL")


class WorkerProcess:
    def __init__(self, command: tuple[str, ...], niceness: int) -> None:
        environment = {name: value for name, value in os.environ.items() if name not in _NOT_ITS_BUSINESS}
        # The same code as the bot's, however that was found.
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, (str(_ROOT), os.environ.get("PYTHONPATH"))))
        environment["OPENBLAS_NUM_THREADS"] = "1"  # Else numpy starts a thread for each core, and uses none.
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        assert self._process.stdin and self._process.stdout
        self._jobs, self._replies = self._process.stdin, self._process.stdout
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, os.getpriority(os.PRIO_PROCESS, 0) + niceness)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def reply(self, seconds: float, to: Job | None = None) -> bytes:
        """Raises EOFError or OSError if the process dies, which it is made to when the time is up."""
        limit = Timer(seconds, self._process.kill)
        limit.daemon = True
        limit.start()
        try:
            if to is not None:
                send(self._jobs, to)
            return receive(self._replies)
        finally:
            limit.cancel()

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        self._replies.close()
        with suppress(OSError):
            self._jobs.close()
