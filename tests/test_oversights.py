"""An expression that passes over what a story says without a number is never `solved`."""

import pytest
from proposing import solved

from wordmath import reasons

BOATS = "{}人去划船，每条船坐6人，每条船租金20元，一共需要多少元？"
BUNS = "Buns come in packs of 8. Mia needs {} buns. A pack costs $2. How much will she pay?"
VANS = "A van carries 8 people and costs $40 to hire. What do vans for {} people cost?"
EGGS = "每盒鸡蛋12个，每盒9元，只能整盒买，买{}个鸡蛋要多少元？"
PARKING = "Parking is $3 for each hour or part of an hour. What does Jo pay for {} hours?"
TAXI = "出租车3千米以内收费8元，超过部分每千米2元（不足1千米按1千米计算），行{}千米付多少元？"
SOCKS = "Sam has 6 pairs of socks. Each sock has 3 stripes. How many stripes are there?"
LOG = "A log is cut into 5 pieces. Each cut takes 3 minutes. How many minutes does it take?"
PAGES = "Tom reads from page 12 to page 30. How many pages does he read?"
DOOR = "一扇门高2米，宽0.9米，给门的正反面刷漆，每平方米用漆0.5千克，共用漆多少千克？"
BOARD = "一块三角形木板底8分米，高5分米，正反两面都涂漆，涂漆的面积是多少平方分米？"
SIGN = "A sign is 3 m long and 4 m wide. Both sides are painted. What area is painted?"
PEN = "A pen is 6 m by 5 m. A barn forms one long side. How much fencing is needed?"
PLOT = "用36米长的篱笆靠墙围成一个正方形菜园，边长是多少米？"
YARD = "A square yard is 7 m wide. It has a fence on {} sides. How long is the fence?"


@pytest.mark.parametrize(
    ("text", "expression", "reason"),
    [
        (BOATS.format(45), "45/6*20", reasons.PAYS_FOR_A_PART),
        (BOATS.format("3名老师和42"), "20*((3+42)/6)", reasons.PAYS_FOR_A_PART),
        (BUNS.format(30), "30/8*2", reasons.PAYS_FOR_A_PART),
        (VANS.format(35), "40/8*35", reasons.PAYS_FOR_A_PART),
        (EGGS.format(50), "50/(12/9)", reasons.PAYS_FOR_A_PART),
        (
            "有50个梨，每6个装一袋，每袋10元，装满的袋子卖多少元？",
            "50/6*10",
            reasons.PAYS_FOR_A_PART,
        ),
        (PARKING.format(2.5), "3*2.5", reasons.PAYS_FOR_A_PART),
        (TAXI.format(6.3), "(6.3-3)*2+8", reasons.PAYS_FOR_A_PART),
        (SOCKS, "6*3", reasons.ONE_OF_TWO),
        (LOG, "5*3", reasons.OFF_BY_ONE),
        (PAGES, "30-12", reasons.OFF_BY_ONE),
        ("煮一个鸡蛋要5分钟，同时煮4个鸡蛋要几分钟？", "5*4", reasons.ONE_AFTER_ANOTHER),
        (DOOR, "2*0.9*0.5", reasons.ONE_OF_TWO),
        (BOARD, "8*5/2", reasons.ONE_OF_TWO),
        (SIGN, "3*4", reasons.ONE_OF_TWO),
        (PEN, "(6+5)*2", reasons.FENCES_THE_WALL),
        (PEN, "6*2+5*2", reasons.FENCES_THE_WALL),
        (PLOT, "36/4", reasons.FENCES_THE_WALL),
        (YARD.format("three"), "7*4", reasons.FENCES_THE_WALL),
    ],
)
def test_an_oversight_is_named(text, expression, reason):
    solution = solved(text, expression)
    assert (solution.status, solution.reason) == ("unsure", reason.text)


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        (BOATS.format(48), "48/6*20"),
        (BUNS.format(32), "32/8*2"),
        (VANS.format(32), "40/8*32"),
        ("A pack of 6 pens costs $3. How much do 10 pens cost?", "3/6*10"),
        ("一箱牛奶12瓶，共36元，买20瓶需要多少元？", "36/12*20"),
        (PARKING.format(4), "3*4"),
        (TAXI.format(7), "(7-3)*2+8"),
        (SOCKS, "6*2*3"),
        ("Al can dry the cups in 3 hours, Bo in 6. How long do they take together?", "1/(1/3+1/6)"),
        (LOG, "(5-1)*3"),
        (PAGES, "30-12+1"),
        (BOARD, "8*5/2*2"),
        (SIGN, "3*4*2"),
        ("A sign is 3 m by 4 m. Both sides are painted. What is the area of each side?", "3*4"),
        (PEN, "6+5*2"),
        (PLOT, "36/3"),
        (YARD.format("four"), "7*4"),
        ("一块菜地长12米，宽8米，如果不靠墙，篱笆长多少米？", "(12+8)*2"),
    ],
)
def test_a_sound_expression_meets_no_objection(text, expression):
    assert solved(text, expression).status == "solved"
