"""Which language a text is in, judged by its script and its commonest words."""

import re

from wordmath.text.normalizing import HAN

NAMES = {"zh": "Chinese", "en": "English", "ja": "Japanese", "ko": "Korean"}
UNKNOWN = "und"
_ENGLISH = frozenset(
    "the and how many much what find with each does did there they than times divided if of to by "
    "which from have has are between equally hours minutes calculate work solve round "
    "can she his her for day days will who whose true false says could into because "
    "evaluate simplify subtract multiply answer your value number write its simplest".split()
)
_MIN_WORDS = 5


def detect(text: str) -> str | None:
    """A language tag for normalized text, or None for bare notation such as `3x+5=20`."""
    text = re.sub(r"\\[a-zA-Z]+", "", text)  # LaTeX commands
    han = len(re.findall(f"[{HAN}]", text))
    kana = len(re.findall(r"[\u3041-\u30fa]", text))
    counts = {
        "ja" if kana * 5 > han else "zh": han + kana,
        "ko": len(re.findall(r"[\uac00-\ud7a3]", text)),
        "en": len(re.findall("[a-zA-Z]{3,}", text)),
        UNKNOWN: len(re.findall(rf"[^\W\d_a-zA-Z\u3041-\u30fa\uac00-\ud7a3{HAN}]{{2,}}", text)),
    }
    language = max(counts, key=counts.__getitem__)
    if language == "en" and _is_foreign(text):
        return UNKNOWN
    if not counts[language]:  # `3 ft = ( ) in`
        return (
            "en"
            if re.search(r"\d ?(?:ft|in|yd|lb|oz|mi|hr)\b|[$£]|\b(?:of|is|to)\b", text)
            else None
        )
    return language


def _is_foreign(text: str) -> bool:
    """Latin script, but none of the words that only English problems use."""
    words = re.findall(r"[^\W\d_]{2,}", text.lower())
    return len(words) >= _MIN_WORDS and _ENGLISH.isdisjoint(words)
