"""Workers with a fault put in. They import this, so it imports no more than they do."""

import os
import time
from functools import partial

from bot.analysis import process, worker


def worker_with(change):
    """An initializer that also runs the code in `change`."""
    return partial(_initialize, change)


def _initialize(change, niceness):
    process.initialize(niceness)
    exec(change, {"os": os, "time": time, "worker": worker})
