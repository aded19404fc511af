"""The form in which models read a text, so that typography cannot move a mark."""

import unicodedata

_PLAIN = str.maketrans("‘’´`“”„‐‑", "''''\"\"\"--", "\ufeff\u200b\u00ad")


def plain(text: str) -> str:
    """`text` on one line, with single spaces, straight quotes and composed accents."""
    if text.isascii() and "`" not in text:
        return " ".join(text.split())
    # A lone surrogate is a legal Python string but stops tokenizers and spaCy.
    text = text.encode("utf-8", "replace").decode("utf-8")
    return " ".join(unicodedata.normalize("NFC", text).translate(_PLAIN).split())
