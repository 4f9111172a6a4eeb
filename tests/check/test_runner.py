import pytest

from rules_ref.engine import process
from tests.check.test_processes import TOO_SLOW

ENEMY = ">>> enemy = swn.Attacker(attack_bonus=6)"


def example(prose, python=ENEMY, title="Ann"):
    return f":::{{example}} {title}\n{prose}\n\n```python\n{python}\n```\n:::\n"


def test_a_wrong_number_is_told_with_the_rules_own_sum(check):
    assert check(example("It is {n}`25 <enemy.attack_value>`.")) == []
    assert check(example("First.\nIt is {n}`26 <enemy.attack_value>`.")) == [
        "page.md:5: the text says 26, but enemy.attack_value is 25 (19 base + 6 attack bonus)"
    ]


def test_each_example_has_its_own_names(check):
    claim = "{n}`25 <enemy.attack_value>`"
    page = example(claim) + example(claim, ">>> x = 1", "Bob") + f"\n{claim}\n"
    assert check(page) == [f"page.md:{line}: nothing here is named enemy" for line in (11, 18)]


def test_python_outside_examples_shares_the_pages_names_but_claims_do_not(check):
    page = f"```python\n{ENEMY}\n```\n\n```python\n>>> enemy.attack_bonus\n6\n```\n"
    assert check(page) == []
    assert check(page + "\n{n}`6 <enemy.attack_bonus>`") == [
        "page.md:12: nothing here is named enemy"
    ]


def test_one_example_cannot_change_the_rules_for_another(check):
    meddling = example("Text.", ">>> swn.values.BASE_ATTACK = 0")
    assert check(meddling + example("{n}`25 <enemy.attack_value>`", title="Bob")) == []


@pytest.mark.parametrize("target", ["19 + 6", "abs(25)", "mine"])
def test_a_claim_must_ask_the_rules(check, target):
    assert check(example(f"{{n}}`25 <{target}>`", ">>> mine = 25")) == [
        f"page.md:4: <{target}> asks the rules nothing; aim at a value from swn or zerospace"
    ]


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("enemi.attack_value", "nothing here is named enemi; did you mean enemy?"),
        ("enemy.atack_value", "Attacker has no atack_value; did you mean attack_value?"),
        ("swn.NO_ARMOUR", "swn has no NO_ARMOUR; did you mean NO_ARMOR?"),
        ("swn.attribute_modifier(19)", "score is 19, but must be a whole number from 3 to 18"),
        ("enemy.(", "this is not valid Python: invalid syntax"),
        ("swn" + ".x" * 300, "the claim is over the limit of 500 characters"),
    ],
)
def test_a_bad_target_says_why(check, target, message):
    assert check(example(f"{{n}}`1 <{target}>`")) == [f"page.md:4: {message}"]


def test_typography_in_a_claim_is_harmless(check):
    assert check("{n}`4\u00a0<swn.ARMOR[“combat\u00a0field uniform”]>`") == []


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("1 / 0", "this raises ZeroDivisionError: division by zero"),
        ("raise SystemExit", "this exits; an example must run to its end"),
        ("raise KeyboardInterrupt", "this raises KeyboardInterrupt: "),
        ("import os; os._exit(0)", "this ended Python itself; it must not exit"),
        ("input()", "an example cannot wait for input; write the value in the example"),
        ("x = (", "this is not valid Python: '(' was never closed"),
        ("while True: pass", TOO_SLOW),
        ("sum(range(9**15))", TOO_SLOW),
    ],
)
def test_an_example_that_goes_astray_is_a_finding_and_the_next_still_runs(
    check, monkeypatch, statement, message
):
    monkeypatch.setattr(process, "TIME_LIMIT", 0.2)
    page = example("Text.", f">>> x = 1\n>>> {statement}") + example("Text.", ">>> 1\n2", "Bob")
    assert check(page) == [
        f"page.md:8: {message}",
        "page.md:16: the example shows 2, but 1 gives 1",
    ]


def test_a_house_file_is_run_only_when_named_and_fails_at_its_own_line(check, folder):
    folder.write("house.py", "X = 1\nY = nope\n")
    assert check(example("{n}`25 <enemy.attack_value>`")) == []
    assert check("{n}`1 <house.X>`") == ["house.py:2: nothing here is named nope"]


def test_broken_rules_code_is_a_finding_at_its_line(checkout):
    checkout.write("rules_ref/swn/values.py", "\n\ndef (:\n")
    done = checkout.run("check")
    assert done.returncode == 1
    assert "\nrules_ref/swn/values.py:3: this is not valid Python" in done.stdout
    assert checkout.run("swn").returncode == 2
