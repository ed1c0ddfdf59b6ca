"""Starting a worker process. This imports little, so that a worker's priority drops before it loads the rules."""

import multiprocessing
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Lock, Thread

_SECRETS = ("DISCORD_TOKEN", "NOTCHKEEPER_DATABASE_URL")
_environment_lock = Lock()


@contextmanager
def worker_environment() -> Iterator[None]:
    """`multiprocessing` takes no environment. In a venv on Windows, it gives a worker a copy of `os.environ`."""
    with _environment_lock:
        usual = {name: os.environ.pop(name) for name in (*_SECRETS, "PYTHONSAFEPATH") if name in os.environ}
        os.environ["PYTHONSAFEPATH"] = "1"  # Else a random.py in the current folder is imported in place of Python's.
        try:
            yield
        finally:
            del os.environ["PYTHONSAFEPATH"]
            os.environ.update(usual)
            for name in _SECRETS:
                os.unsetenv(name)  # Pebble may replace a worker at any time. This leaves `os.environ` as it is.


def initialize(niceness: int) -> None:
    """Runs in each new worker. Pebble has already made it ignore Ctrl-C."""
    sys.stdout = sys.stderr  # Standard output is the terminal game's.
    Thread(target=_exit_with_parent, daemon=True).start()
    if sys.platform == "win32":
        import ctypes
        import subprocess

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, subprocess.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        with suppress(OSError):
            os.nice(niceness)


def _exit_with_parent() -> None:
    """Pebble notices a killed parent only between jobs."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
