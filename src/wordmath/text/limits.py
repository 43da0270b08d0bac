"""What a number is in a question on enough: what there is, or what is needed."""

import re
from typing import Literal

from wordmath.arithmetic.units import is_money, same_unit
from wordmath.patterns import regex
from wordmath.text.measures import ANY_CHINESE_UNIT as UNIT
from wordmath.text.measures import QUANTITY as Q
from wordmath.text.reader import Operand, Reading

Role = Literal["supply", "need"]
_ABOUT = r"(?: (?:only|just|an?|about|a total of|at least))*(?: [$£€])? $"

# Each of these cues ends where its number begins, or begins where the number ends.
_BUDGET = regex(
    r"(?:带|有|付|准备|拿|给|攒|存|预算|用|剩下?|余额)[了着的是为出]?$"
    rf"|\b(?:has|have|had|got|with|saved|collected|brings|brought|takes|given|gets"
    rf"|budget(?: is| of)?){_ABOUT}"
)
_CAPACITY = regex(
    r"(?:限[载重速乘坐额高]|[载承]重量?|容[量积]|核载|最多[^,.]{0,3}|(?<![能否])(?<!同时)容纳"
    r"|不[能得]超过|只有)[的是为]?(?:每小时)?$"
    r"|\b(?:(?:can|may) (?:safely )?(?:carry|hold|take|lift|seat|support)|holds|seats"
    r"|(?:room|space) for"
    rf"|(?:limit|capacity|load|allowance|maximum(?: [a-z]+)?)(?: is| of)?|at most|up to"
    rf"|no more than){_ABOUT}"
)
_ROOM_FOR = regex(
    r"(?:^|[.,] )(?:is|are|will|does|do|can) [a-z ]*(?:room|space|seats?|hold) (?:for )?$"
)
_ROOM = regex(rf"(?:{UNIT})?(?:座位|车位|床位)| (?:seats|spaces|chairs)\b")
_GOAL = regex(
    r"(?:计划|及格线|目标|要求|任务|规定|想要?攒)[^,.]{0,4}$"
    r"|\b(?:(?:wants?|needs?|hopes?|aims?|plans?|has|trying|is) to (?!buy)[a-z]+|must [a-z]+"
    rf"|(?:goal|target|pass mark|minimum(?: (?!is|of)[a-z]+)?)"
    rf"(?: is| of)?(?: to [a-z]+)?|needs?|requires){_ABOUT}"
)
_TASK = regex("[^,.]{0,5}的(?:任务|目标)")
_STOCK = regex(
    rf"(?:现?有|买了|买来|准备了?|带了)$"
    rf"|\b(?:has|have|had|got|there (?:is|are)|buys|bought){_ABOUT}"
)

_IS_ENOUGH = regex(
    rf"(?:{UNIT})?[^,.{Q[1:-1]}]{{0,4}}(?:够|行吗|行不行|可以吗)"
    r"|(?: (?!have|has|make|get)[a-z-]+){0,4} (?:enough|sufficient)\b"
)
_PROVIDED_ALONE = regex(rf"(?:那么|请问|如果|现在|只|这|[租用带有派]了?|准备了?)*{Q}[^{Q[1:-1]}]*")
_ENOUGH_FOR = regex(
    rf"(?:够|能(?![在用租]))[^,.进{Q[1:-1]}]{{0,4}}$|\b(?:enough"
    rf"|sufficient)(?: [a-z]+){{0,3}} (?:for|to [a-z]+)(?: [a-z]+){{0,2}}(?: [$£€])? $"
)
_WITHIN = regex(r"\b(?:in|within|after|with|into|using) $")

_USES_UP = regex(
    rf"[分发用需吃喝送烧重厚耗元剪截]|要{Q}|每[人位名]{Q}|[$£]"
    r"|\b(?:needs?|uses?|requires?|gets?|gives?|eats?|drinks?|takes?|costs?|weigh\w*|thick|wide"
    r"|long"
    r"|burns?|calls for|pours?|cuts?|lasts?)\b"
)
_PROVIDES = regex(
    rf"[坐装载运住放看读行走做写打修乘录有跑骑刷铺]|加工|生产|[每一][排盒箱包袋行][^,.]{{0,3}}{Q}"
    r"|\b(?:holds?|seats?|carr\w+|reads?|fits?|goes|travels?|types?|makes?|contains?|covers?"
    r"|serves?"
    r"|walks?|runs?|drives?|cycles?|prints?|feeds?|has"
    r"|(?:rows|packs|packets|boxes|bags|trays) of)\b"
)
_EARNS = regex(
    r"[存攒挣赚]|[人各](?:有|带|出)"
    r"|\b(?:sav|earn|is paid|rais|sell|sold|gets|each (?:ha[sv]|give|pay|put|bring))"
)


def opposite(role: Role | None) -> Role | None:
    return None if role is None else "need" if role == "supply" else "supply"


def role_by_name(operand: Operand, reading: Reading) -> Role | None:
    """A budget, a greatest load and a goal say what they are."""
    before, after = _around(operand, reading)
    unit = reading.unit(operand) or ""
    if _ROOM_FOR.search(before):
        return "need"
    if (
        _CAPACITY.search(before)
        or _ROOM.match(after)
        or (is_money(unit) and _BUDGET.search(before))
    ):
        return "supply"
    if re.search("(?:准备|带)了?$|现有$", before):
        return "supply"
    if _GOAL.search(before) or _TASK.match(after):
        return "need"
    if _STOCK.search(before) and re.fullmatch(r"[a-z ]* \. (?:is|will) (?:that|this) .*", after):
        return "supply"
    lacking = re.search(r"\benough ([a-z]+)|\b(time) (?:for|to)\b", reading.words)
    if lacking and _STOCK.search(before):  # "has 2 cups of sugar … enough sugar"
        noun = lacking[1] or lacking[2]
        is_named = any(same_unit(noun, word) for word in after.split()[:3])
        if is_named or (noun == "time" and re.match("hour|min|day|week", unit)):
            return "supply"
    return None


def is_a_capacity(operand: Operand, reading: Reading) -> bool:
    before = _around(operand, reading)[0]
    return bool(_CAPACITY.search(before)) and not _ROOM_FOR.search(before)


def role_by_place(operand: Operand, reading: Reading) -> Role | None:
    """In "Are 3 buses enough for 130?", what is enough comes first, and what it is for after."""
    before, after = _around(operand, reading)
    is_last_clause = not re.search("[,.?]" if reading.is_chinese else "[.?]", after)
    if is_last_clause and re.search(r"\b(?:afford|buy|pay for) (?:an?|the) [$£€] $", before):
        return "need"
    if is_last_clause and _ENOUGH_FOR.search(before):
        return "need"
    clause = reading.clause(operand)  # 租6条够吗 names what there is, and 做6件够吗 what it is for
    is_alone = not reading.is_chinese or _PROVIDED_ALONE.fullmatch(clause)
    if is_last_clause and is_alone and (_IS_ENOUGH.match(after) or _WITHIN.search(before)):
        # 40人够坐吗 and 8个人够分吗 name those who need
        return None if re.match("[人名位]|个[人小同学]", after) else "supply"
    return None


def role_by_verb(rate: Operand, reading: Reading) -> Role | None:
    """A rate at which something is used up is a need, and one at which it is provided a supply."""
    mask, clause = reading.mask(rate), reading.clause(rate)
    if re.search(rf"倒[满入进]?{Q}[杯瓶碗]", reading.words):  # cups are filled, and carry nothing
        return "need"
    if _CAPACITY.search(_around(rate, reading)[0]) or re.search(f"每{mask}[人名位]", clause):
        return "supply"
    if is_money(reading.unit(rate) or ""):
        return "supply" if _EARNS.search(clause) else "need"
    before, _, after = clause.partition(mask)
    before = re.split(Q, before)[-1].replace("分钟", "")
    near = before + mask + re.split(Q, after)[0][: 14 if after.isascii() else 2]
    uses, provides = ([m.end() for m in cue.finditer(near)] for cue in (_USES_UP, _PROVIDES))
    if not uses and not provides:
        return None
    return "need" if max(uses, default=0) > max(provides, default=0) else "supply"


def _around(operand: Operand, reading: Reading) -> tuple[str, str]:
    place = reading.places[operand.start]
    return reading.words[max(place - 60, 0) : place], reading.words[place + 1 :]
