"""Turn the bytes of a text file into text."""

import math

from poker.refusal import Refusal

# With more candidates than these, short files are guessed wrongly more often.
_CANDIDATES = ["utf_8", "utf_16", "cp1252", "cp1251"]

# The encodings that menus offer, with their labels. The readers take any that Python knows.
ENCODINGS = {
    "utf_8": "UTF-8",
    "cp1252": "Western European (Windows-1252)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (EUC-KR)",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16, little-endian",
    "utf_16_be": "UTF-16, big-endian",
    "utf_32": "UTF-32",
}
NOT_TEXT = (
    "This is not a text file, or it is in another encoding. "
    "Choose its encoding, or save it again as UTF-8."
)


class EncodingRefusal(Refusal):
    """The file could not be turned into text. Choosing another encoding may help."""


def detect_encoding(data: bytes) -> str | None:
    """Return the likeliest encoding, or None if none fits. It can be wrong for a short file."""
    import charset_normalizer  # It takes 4 MB, and most nights never read a file.

    matches = charset_normalizer.from_bytes(data, cp_isolation=_CANDIDATES, threshold=math.inf)
    # `matches.best()` takes a tick or a euro sign in valid UTF-8 for garbling, and breaks a tie
    # alphabetically, which turns "Zoé" into "Zoй". So nothing is discarded, and the order is ours.
    best = min(
        matches,
        key=lambda m: (m.encoding != "utf_8", m.chaos, _CANDIDATES.index(m.encoding)),
        default=None,
    )
    return best.encoding if best else None


def decode(data: bytes, encoding: str | None = None) -> str:
    """Return the text, with Unix line ends and without a byte order mark."""
    encoding = encoding or detect_encoding(data)
    if not encoding:
        raise EncodingRefusal(NOT_TEXT)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        row = data.count(b"\n", 0, error.start) + 1
        label = ENCODINGS.get(encoding, encoding)
        raise EncodingRefusal(
            f"Row {row} cannot be read as {label}. Choose another encoding."
        ) from None
    except (LookupError, ValueError):
        raise EncodingRefusal(
            f'"{encoding}" is not a known text encoding. Try utf-8, utf-16 or cp1252.'
        ) from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
