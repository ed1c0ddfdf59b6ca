"""How storage fails, in words fit for a player."""


class DuplicateInteraction(Exception):
    """This interaction is in the journal already."""


class WriteConflict(Exception):
    """The change was made from a stored campaign that is no longer the latest. Load it again and retry."""


class StorageError(Exception):
    """The database can't do what was asked. `str()` says why in a plain sentence."""


class DatabaseUnavailable(StorageError):
    """The database is locked or out of reach, so asking again at once would only wait again."""
