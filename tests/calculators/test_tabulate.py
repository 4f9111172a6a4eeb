import pytest

FIELD = 'gear("target", "target.shield", "Shield"),'


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (
            "zerospace/attack.py",
            "weapon=you.weapon",
            "weapon=you.armor",
            "the rules read attacker.armor, which the calculator has no field for",
        ),
        ("calculators/zerospace.py", FIELD, FIELD * 2, "FIELDS are named shield"),
    ],
)
def test_a_calculator_that_would_mislead_is_not_built(checkout, name, old, new, message):
    checkout.write("pages/index.md", "# A\n\n```{calculator} zerospace\n```\n\nRoll 2d6.\n")
    checkout.change(f"rules_ref/{name}", old, new)
    done = checkout.run("build", "pages", "--out", "site")
    assert done.returncode == 1
    assert message in done.stdout
