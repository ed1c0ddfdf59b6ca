"""How storage fails, in words fit for a player."""


class Repeated(Exception):
    """This interaction is in the journal already."""


class Outdated(Exception):
    """The change was made from a ledger that is no longer the latest. Load it again and retry."""


class StorageTrouble(Exception):
    """The database can't do what was asked. `str()` says why in a plain sentence."""


class Unavailable(StorageTrouble):
    """The database is locked or out of reach, so asking again at once would only wait again."""
