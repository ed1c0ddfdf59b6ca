"""The text of a file, however an editor saved it."""

from json import detect_encoding


def decode(data: bytes, *, lenient: bool = False) -> str:
    """UTF-8, 16 or 32, with or without a mark. Anything else raises, or if `lenient` is read as Windows-1252."""
    try:
        # It goes by the mark or the first character's zero bytes. Statistical detectors misread short tables.
        return data.decode(detect_encoding(data))
    except UnicodeDecodeError:
        if not lenient:
            raise
        return data.decode("cp1252", "replace")
