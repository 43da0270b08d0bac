"""Twins: problems with the same text once numbers, spaces and punctuation are dropped."""

import hashlib
import re

from wordmath.text.normalizing import normalize


def fingerprint(text: str) -> int:
    masked = re.sub(r"\d+", "0", re.sub(r"[\W_]", "", normalize(text).text.casefold()))
    return int.from_bytes(hashlib.blake2b(masked.encode(), digest_size=7).digest())
