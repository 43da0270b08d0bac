"""Stories of the least common multiple and the greatest common divisor."""

import re

from wordmath.arithmetic.tree import Operation, chained
from wordmath.arithmetic.units import meanings, same_unit
from wordmath.patterns import regex
from wordmath.proposers.candidate import Candidate
from wordmath.proposers.exact.rule import ExactRule, found
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.problem import Question

_MAY_ASK_FOR_ONE = regex(r"[最至再又尽次]|est\b|least|most|imum|again|next|possible")
_TOGETHER = regex(r"同时|同一天|\b(?:together|same (?:time|day)|both)\b")
_AGAIN = regex(r"再|又|下一?次|第二次|\b(?:again|next)\b")
_NOTHING_LEFT = regex(
    r"正好|恰好|刚好|的倍数|整除|[没无不].?有?剩余|\b(?:exactly|identical|(?:no(?:ne|thing)?"
    r"|without any)(?: \w+)? "
    r"(?:left|wast)|(?:same|equal) numbers? of|(?:us|using|uses) (?:up )?(?:everything|all)"
    r"|all the same)"
)
_ALWAYS_LEFT = regex(rf"都(?:正好|恰好|还)?(?:[多余剩][出下]?|(?P<short>[少差缺])){Q}")
_GROUPS = regex("pack.*|boxes|bags|cartons|sets|rows|groups|teams|trays|bunches")
_SMALLEST = regex(r"至少|最[少小]|\b(?:smallest|least|fewest|minimum)\b")
_LARGEST = regex(r"最[长大多]|\b(?:greatest|longest|largest|maximum|most)\b")
_AS_LARGE = regex(r"尽可?[能量][长大]|\bas (?:long|large|big) as possible")
_ALIKE = regex(r"同样|相[同等]|一样|平均|正方形|\b(?:same|equal\w*|identical|square|evenly)\b")
_REPEATS = regex(
    rf"每|{Q}的倍数|[被和、]{Q}(?=[^,]*整除)|{Q}.{{1,2}}(?:数|一[组排行份])|\bevery\b|\b(?:of"
    rf"|or) {Q}"
)
_MORE_TO_IT = regex(
    rf"[多余少差剩]了?{Q}|隔.*天|星期几|(?:几|多少)次|\b(?:more|less|remainder|many times)\b"
)


def comes_again(question: Question) -> bool:
    return bool(_TOGETHER.search(question.reading.words) and _AGAIN.search(question.asked))


def common_divisor_or_multiple(question: Question) -> Candidate | None:
    reading, asked, unit = question.reading, question.asked, question.wanted.unit
    words = reading.words
    if not _MAY_ASK_FOR_ONE.search(words):
        return None
    is_again = comes_again(question)
    if not (is_again or _NOTHING_LEFT.search(words) or _ALWAYS_LEFT.search(words)):
        return None
    words = re.sub(f"{Q}(?=[路号])|(?<={Q}.){Q}.[地的]?(?=数)", "", words)  # 1路车, 4个4个地数
    operands = [o for o in reading.operands_in(words) if o.text.isdigit()]
    if rest := _ALWAYS_LEFT.search(words):
        words = words.replace(rest[0], "")
        operands = [o for o in operands if o not in reading.operands_in(rest[0])]
    if len(operands) not in (2, 3) or _MORE_TO_IT.search(words):
        return None
    units, leaves = [reading.unit(o) or "" for o in operands], [o.leaf for o in operands]
    in_one_unit = all(same_unit(units[0], other) for other in (*units, unit or units[0]))
    if is_again or _SMALLEST.search(asked):
        tree = chained("lcm", leaves)
        if rest:
            tree = Operation(
                "-" if rest["short"] else "+", tree, reading.operands_in(rest[0])[0].leaf
            )
        is_repeated = len(_REPEATS.findall(words)) >= len(operands)
        counts_them = not any(map(meanings, units)) and not _GROUPS.fullmatch(unit or "")
        is_plain = in_one_unit or (counts_them and not reading.is_chinese and not is_again)
        return found(tree) if is_repeated and is_plain and not (rest and is_again) else None
    if rest:
        return None
    if any(meanings(own) for own in units if own != "块"):
        fits = in_one_unit and not re.search(r"面积|\barea\b", words)
    else:  # kinds of things, shared out alike
        fits = not re.search(r"每|\beach\b", asked) and all(
            reading.per(o) is None for o in operands
        )
    fits = fits and bool(
        (_LARGEST.search(asked) or _AS_LARGE.search(words)) and _ALIKE.search(words)
    )
    return found(chained("gcd", leaves)) if fits else None


RULE = ExactRule(
    "common_divisor_or_multiple",
    common_divisor_or_multiple,
    {
        "甲车每6分钟发一次，乙车每8分钟发一次，同时发车后，至少多少分钟又同时发车？": "lcm(6, 8)",
        "两根绳子分别长24米和36米，剪成同样长的小段，没有剩余，每段最长多少米？": "gcd(24, 36)",
        "A bell rings every 4 minutes and a horn every 6 minutes. They sound together. "
        "After how many minutes do they sound together again?": "lcm(4, 6)",
        "两根绳子分别长24米和36米，剪成同样长的小段，没有剩余，最多能剪几段？": None,
        "Buns come in packs of 6 and rolls in packs of 8. What is the least number of buns "
        "that gives the same number of each?": "lcm(6, 8)",
        "一筐蛋，4个4个地数、6个6个地数都多1个，至少有多少个？": "lcm(4, 6) + 1",
        "Buns come in packs of 6 and rolls in packs of 8. What is the least number of packs "
        "that gives the same number of each?": None,
        "有50元，每本书8元，正好花完，最多能买几本？": None,
    },
)
