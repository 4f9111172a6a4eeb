"""Random taps on a calculator's state. After each, the screen is held against the Python rules."""

import re
from collections import Counter
from dataclasses import dataclass

import pytest

from rules_ref import Sum, swn, zerospace
from rules_ref.engine.locations import CONF
from rules_ref.model.chances import headline, percent
from tests.browser.state import GAMES, run_state

TAPS = 1500
#: For a number that nobody gave. If there is an answer, it must make no difference.
ANYTHING = 5


def number(boxes, name, empty=0):
    return int(boxes.get(name) or empty)


def throw_of(step):
    return step["parts"].get("verdict", {}).get("look") and int(step["main"]["roll"])


def kind_of(step):
    kinds = {name: part for name, part in step["parts"].items() if name.startswith("kind ")}
    return next(name[5:] for name, part in kinds.items() if part["aria"]["pressed"])


@dataclass(frozen=True, kw_only=True)
class Called(zerospace.Attack):
    av: str = ""
    dv: str = ""

    @property
    def attack_value(self):
        return Sum({"AV": int(self.av)}) if self.av else super().attack_value

    @property
    def defense_value(self):
        return Sum({"DV": int(self.dv)}) if self.dv else super().defense_value


def zerospace_attack(step):
    """A control that is not on the screen has its default."""
    main, kind = step["main"], kind_of(step)
    sheets = step["sheets"][:: -1 if step["parts"]["swap"]["look"] else 1]

    def character(sheet, prefix, **more):
        return zerospace.Character(
            **{name: number(sheet, name, ANYTHING) for name in ("brawn", "agility", "willpower")},
            **{name: number(sheet, name) for name in ("power", "armor", "shield", "psi_weapon")},
            **{name: number(main, prefix + name) for name in ("bonuses", "penalties")},
            weapon=number(sheet, "ranged_weapon" if kind == "ranged" else "weapon"),
            has_ward=sheet["has_ward"] == "1",
            has_harmony=sheet["harmony"] == "1",
            inanimate=sheet["attacker_inanimate"] == "1",
            **more,
        )

    on_the_move = {"running": main.get("running") == "1", "alert": main.get("alert") != "0"}
    return Called(
        kind=kind,
        attacker=character(sheets[0], ""),
        target=character(sheets[1], "target_", **on_the_move),
        edition=main["edition"],
        using=main.get("using", "Brawn"),
        area=main.get("area") == "1",
        distance=number(main, "distance"),
        borrowed_damage=main["borrowed_damage"] == "1",
        av=main.get("called_av", ""),
        dv=main.get("called_dv", ""),
    )


def zerospace_roll(step, before):
    attack, parts, die = zerospace_attack(step), step["parts"], throw_of(step)
    is_own = attack.edition == (step["edition"] or "rank")
    assert is_own or f"{attack.edition.title()} edition" in parts["reason"], (
        "no word of the edition"
    )
    if not attack.dv and attack.defense.name in ("armor", "energy shield", "Ward"):
        several = attack.armor.applies + attack.shield.applies + attack.ward.applies > 1
        why = f"{attack.defense_value:d}, the highest" if several else "is the only"
        assert parts["reason"].startswith(f"{attack.defense.name.capitalize()} {why}")
    for row, result in [("hit_margin", attack.margin), ("levels_lost", attack.endurance_lost)]:
        if parts.get(f"row {row}"):
            assert parts[f"row {row}"]["text"] == str(result(die))
    if step["action"].get("box", "").startswith("sheet ") and before["parts"]["answered"]:
        new, old = attack.but(av="", dv=""), zerospace_attack(before).but(av="", dv="")
        if (new.using, new.area, new.target.alert) == ("Brawn", False, True) and (
            (old.using, old.area, old.target.alert) == ("Brawn", False, True)
        ):
            assert not attack.av or new.attack_value == old.attack_value, "the sheet is ignored"
            assert not attack.dv or new.defense_value == old.defense_value, "the sheet is ignored"
    return attack.roll


def swn_roll(step, before):
    main, kind = step["main"], kind_of(step)
    them, you = step["sheets"][:: 1 if kind == "combat_roll" else -1]
    ways = [you["armor"] != "other", you["armor_ac"], you["sheet_ac"], you["sheet_dv"]]
    assert sum(map(bool, ways)) <= 1, "two ways to say one thing"
    own_ac = swn.ARMOR.get(you["armor"], number(you, "armor_ac", ANYTHING))
    defender = swn.Defender(armor_ac=own_ac, dexterity_modifier=int(you["dexterity_modifier"]))
    if you["sheet_ac"]:
        defender = swn.Defender(armor_ac=int(you["sheet_ac"]))
    if you["sheet_dv"]:
        defender = swn.Defender(armor_ac=swn.NO_ARMOR + swn.BASE_DEFENSE - int(you["sheet_dv"]))
    plain = swn.Attacker(matched_odds=main["matched_odds"] == "1")
    attacker = plain.but(
        attack_bonus=number(them, "attack_bonus", ANYTHING),
        **{name: int(them[name]) for name in ("combat_skill", "attribute_modifier")},
    )
    if them["attack_value"]:
        attacker = plain.but(attack_bonus=int(them["attack_value"]) - plain.attack_value)
    attacker = attacker.but(attack_bonus=attacker.attack_bonus + number(main, "modifier"))
    return getattr(swn.Attack(attacker=attacker, defender=defender), kind)


def hold_previews(step):
    for kind, answer in step["tapped"].items():
        preview = step["parts"][f"kind {kind}"].get("detail")
        assert bool(preview) == bool(answer), "a preview is not its tap's answer"
        if answer:
            needs, chance = re.match(r"(?:Roll (\d+))?.*? ([\d.]+)% to ", answer).groups()
            figures = [float(each) for each in re.findall(r"[\d.]+", preview)]
            expected = [float(each) for each in (needs, chance) if each]
            assert figures == pytest.approx(expected, abs=0.51), "a preview is not its tap's answer"


def hold(name, steps):
    """Gives how often each thing was done and seen."""
    seen = Counter()
    for before, step in zip([steps[0], *steps], steps, strict=False):
        assert step["faults"] == [], step["faults"]
        hold_previews(step)
        parts = step["parts"]
        seen.update([step["action"]["do"], *(each for each in parts if parts[each])])
        if not parts["answered"]:
            continue
        roll = {"swn": swn_roll, "zerospace": zerospace_roll}[name](step, before)
        best = roll.of(roll.dice.totals[-1]).why
        assert parts["headline"]["text"] in (headline(roll), best), "the answer is not the rules'"
        assert parts["chance"].startswith(f"{percent(roll.chance)} to "), "the chance is wrong"
        if step["action"]["do"] == "compare":
            answer = f"{parts['headline']['text']} {parts['chance']}"
            assert answer == before["tapped"][kind_of(step)], "a preview is not its tap's answer"
        if die := throw_of(step):
            assert parts["verdict"]["text"] == roll.of(die).why
            total = f" {roll.total(die):d} against {roll.against:d}"
            assert parts["verdict"]["detail"].endswith(total) or "?" in parts["sentence"]
    return seen


@pytest.mark.parametrize("name", GAMES)
def test_no_run_of_taps_gives_a_wrong_answer_or_loses_anything(browser, name):
    seen = hold(name, run_state(browser, name, "randomTaps", 1, TAPS))
    assert seen["answered"] > TAPS / 3
    for each in ("verdict", "scratch", "sheet", "remove", "duplicate", "pick", "keepAll", "leave"):
        assert seen[each], each


UNTAPPED = "this.lookup(undefined, this.values(undefined, value))"


@pytest.mark.parametrize(
    ("module", "old", "new", "fault"),
    [
        ("tables", "if (field) byKind.add(field);", "", "a called number reached another kind"),
        ("fight", "[...ids].sort()", "ids.slice(1)", "a distance reached another character"),
        ("screen", "new Fight(game, now).lookup()", UNTAPPED, "a preview is not"),
        ("screen", "if (edition !== own)", "if (false)", "no word of the edition"),
        ("reducer", "delete owner.values[key];", "key;", "the sheet is ignored"),
        ("links", "rename(now.scratch, character);", "now.own.turned = !turned;", "what is saved"),
    ],
)  # fmt: skip
def test_the_taps_find_a_fault_that_is_put_in(browser, module, old, new, fault):
    script = (CONF / f"scripts/state/{module}.js").read_text(encoding="utf-8")
    assert old in script
    changed = {module: script.replace(old, new)}
    name = "swn" if new == UNTAPPED else "zerospace"
    with pytest.raises(AssertionError, match=fault):
        for seed in range(1, TAPS // 150):
            hold(name, run_state(browser, name, "randomTaps", seed, 150, **changed))
