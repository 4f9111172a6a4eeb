from fractions import Fraction

from rules_ref import Input, Sum

INPUTS = [
    Input("cover", range(0, 5), ("cover rank",), 1),
    Input("luck", range(0, 4)),
    Input("hour", ["day", "night"]),
]
PER_COVER = 2
COVER = {"crate": 1, "sandbags": 2}
LUCKY_CHANCE = Fraction(5, 12)


def cover_dv(*, agility, cover):
    return Sum({"Agility": agility, "cover": PER_COVER * cover})


def leaning_dv(*, agility, cover, edition="rank"):
    return agility + cover if edition == "rank" else max(agility, cover)


def rerolls(luck):
    return luck // 2


def is_lucky(*, luck, die):
    return die + luck >= 20


def shelter(luck, hour):
    return luck + (hour == "night")
