"""Which quantities a question names, going by the words that only their own clauses have."""

from collections import Counter

from wordmath.text.measures import NO_NOUN
from wordmath.text.reader import Reading, question_start

_PLAIN = NO_NOUN | set(
    "的 了 是 有 在 和 又 还 要 共 一共 多少 几 个 比 多 少 每 how many much what".split()
)


def named_quantities(reading: Reading) -> frozenset[int]:
    """The starts of 15 and 8, in 有15只鸭、22只鹅和8只天鹅。鸭和天鹅一共多少只."""
    tokens = [token.removesuffix("s") for token in reading.tokens]
    asked = set(tokens[question_start(reading.tokens) :])
    breaks = {",", ".", "、", "和", "and", "but", "while"}
    places = {operand.token for operand in reading.operands}
    own_words = {}
    for operand in reading.operands:
        words = set()
        for step in -1, 1:
            place = operand.token + step
            while 0 <= place < len(tokens) and tokens[place] not in breaks and place not in places:
                words.add(tokens[place])
                place += step
        own_words[operand.start] = words - _PLAIN
    counts = Counter(word for words in own_words.values() for word in words)
    return frozenset(
        start
        for start, words in own_words.items()
        if any(counts[word] == 1 for word in words & asked)
    )
