"""From the bytes of a text file to its text, however an editor saved it."""

import codecs
import re
import unicodedata

_SAMPLE = 20_000
_LATIN_PAGES = ("cp1252", "cp1250", "mac_roman", "cp850")
_OTHER_PAGES = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "cp949", "cp950"]
_EVERYDAY_SIGNS = "’‘“”–—…€£•·°ºª´«»\xa0\xad"
# Zero-width joiners stay, since Persian and Indian names are spelled with them.
_INVISIBLE = re.compile("[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


def decode(data: bytes) -> str:
    try:
        text = data.decode(_wide_encoding(data) or "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode(_wide_encoding(data) or _code_page(data[:_SAMPLE]), errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def visible(text: str) -> str:
    """Less the marks of no width that chats and web pages leave in copied text."""
    return _INVISIBLE.sub("", text)


def oddness(text: str) -> int:
    """How many characters look as if they were decoded with the wrong code page."""
    odd = text.count("\ufffd")
    for found in re.finditer(r"[^\x00-\x7f]", text):
        sign, at = found[0], found.start()
        before, after = text[at - 1 : at], text[at + 1 : at + 2]
        if sign.isalpha():
            odd += (sign.isupper() and before.islower()) or sign == "ƒ"
        elif sign in _EVERYDAY_SIGNS:
            inside = before.isalpha() and after.islower() and sign not in "’´–—\xa0\xad·"
            odd += inside or (sign == "£" and after.isalpha())
        elif unicodedata.category(sign)[0] != "M":
            odd += before.isalpha() or after.isalpha()
    return odd


def _wide_encoding(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no mark, UTF-16 shows in the zero byte on one side of every ASCII character.
    sample = data[:_SAMPLE].rstrip(b"\0")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(1, 3 * min(even, odd), len(sample) // 40):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _code_page(sample: bytes) -> str:
    as_utf8 = sample.decode("utf-8", errors="replace")
    if sum(c > "\x7f" for c in as_utf8) > 2 * as_utf8.count("\ufffd") + 2:
        return "utf-8-sig"  # with a damaged byte or two
    high = sum(byte > 0x7F for byte in sample)
    if 2 * sum(map(len, re.findall(rb"[\x80-\xff]{3,}", sample))) > high:
        # Runs of such bytes mean another script. On Latin text this short, statistics mislead.
        import charset_normalizer

        if best := charset_normalizer.from_bytes(sample, cp_isolation=_OTHER_PAGES).best():
            return best.encoding
    return min(_LATIN_PAGES, key=lambda page: oddness(sample.decode(page, errors="replace")))
