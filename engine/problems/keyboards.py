"""What keyboards and word processors put in place of the plain characters that the readers expect."""

import re

_LOOK_ALIKES = {
    "": "\ufeff\u200b\u200e\u200f\u202a\u202c\u2060\xad\x1a",
    " ": "\xa0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))),
    "\n": "\r\v\f\x1c\x1d\x1e\x85\u2028\u2029",
    '"': "“”„",
    "'": "\u2018’",
    "-": "−\u2010\u2011\u2012\ufe63",
    ",": "、\uff64\ufe50\ufe51",
    ";": "\ufe54",
    ":": "\ufe55\u2236",
    ".": "。\uff61\ufe52",
    "...": "…",
    "[": "【「\u3014",
    "]": "】」\u3015",
    "<": "《〈",
    ">": "》〉",
    "→": "⟶➔➜\uf0e0",
}
_PLAIN = {odd: usual for usual, odds in _LOOK_ALIKES.items() for odd in odds}
_PLAIN |= {chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)}  # The full-width forms.
_ODD = re.compile(f"[{''.join(_PLAIN)}]")
_DASH_AS_HYPHEN = re.compile(r"(?<![–—])[–—]++(?=>)|(?<=<)[–—]++|(?<![^\s,;:=(\[])–(?=\.?[0-9])")


def plain(text: str, kept: str = "") -> str:
    """With ASCII for full-width forms, smart quotes and minus signs, and \\n at the end of each line."""
    text = _ODD.sub(lambda odd: odd[0] if odd[0] in kept else _PLAIN[odd[0]], text.replace("\r\n", "\n"))
    return _DASH_AS_HYPHEN.sub("-", text) if "–" in text or "—" in text else text


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case or in how they were typed."""
    return plain(name).strip().casefold()
