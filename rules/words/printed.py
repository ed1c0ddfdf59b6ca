"""Text as books, blogs and phones print it, made plain enough to read."""

import re

# ASCII, so that \d is only what int() and people agree on, and ignoring case brings in no look-alike letters.
FLAGS = re.ASCII | re.IGNORECASE
LETTER = r"(?u:[^\W\d_])"
_TOO_LARGE = 10**12

_SYMBOLS = str.maketrans(
    {
        **dict.fromkeys("‐‑‒–—―−﹣", "-"),
        **{chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
        **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
        **dict.fromkeys("⁄∕", "/"),
        **{"½": " 1/2", "⅓": " 1/3", "¼": " 1/4", "⅛": " 1/8", "¾": " 3/4", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff"},
    }
)
_UNSEEN = re.compile(
    "[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_SPACES = re.compile(r"[^\S\n]{2,}|[^\S\n ]")
_LINK = re.compile(r"\[([^\[\]\n]{1,80}+)\]\(https?:[^()\s]{1,300}+\)")
_EMPHASIS = re.compile(r"[*\\†‡]++|~~|\|\||`{3}[a-z]*+$|`++|</?(?:b|i|u|p|em|strong)>", re.MULTILINE)
_BLANKS = re.compile("_++|&nbsp;|[☐□❑❏]++")
_BREAKS = re.compile("<br ?/?>| [•·] ")
_MARGIN = re.compile(r"^(?:[ >•·▶►▪◆●]|[-+#]++ )++| $", re.MULTILINE)


def plain(text: str) -> str:
    """With ordinary dashes, digits, fractions and spaces, and nothing invisible. Lines stay lines."""
    return _SPACES.sub(" ", _UNSEEN.sub("", text.replace("\r\n", "\n").translate(_SYMBOLS)))


def unmarked(text: str) -> str:
    """Plain, and without Markdown, bullets or footnote marks."""
    text = _BLANKS.sub(" ", _EMPHASIS.sub("", _LINK.sub(r"\1", plain(text))))
    return _MARGIN.sub("", _SPACES.sub(" ", _BREAKS.sub("; ", text)))


def whole(digits: str) -> int:
    """The number, perhaps signed. One too long for int() comes back as merely past every limit."""
    bare = digits.lstrip("+- 0").replace(",", "")
    size = int(bare or 0) if len(bare) < len(str(_TOO_LARGE)) else _TOO_LARGE
    return -size if digits.startswith("-") else size


def any_of(words: str) -> str:
    """A pattern for any of these whole words, which are separated by bars."""
    return rf"(?<!{LETTER})(?:{words})(?!{LETTER})"
