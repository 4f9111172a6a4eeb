"""The proof can fail."""

import shutil

from rules_ref.proof import prose_mutants
from rules_ref.proof.operators import mutants_of


def test_a_number_that_a_claim_does_not_really_hold_survives(folder, capsys, monkeypatch):
    folder.write("book/index.md", "# A\n\n{n}`9 <swn.NO_ARMOR>`\n")
    assert prose_mutants.main(folder.path / "book") == 0
    monkeypatch.setattr("rules_ref.checking.targets.judge", lambda *_: None)
    assert prose_mutants.main(folder.path / "book") == 1
    assert "book/index.md:3: nothing notices when '9' becomes '10'" in capsys.readouterr().out


def test_a_rule_with_no_example_survives(checkout):
    for page in (checkout.path / "handbook").iterdir():
        shutil.rmtree(page) if page.is_dir() else page.unlink()
    checkout.write("handbook/index.md", "# A\n\n{n}`1 <swn.extra.SHOWN>`\n")
    checkout.write("rules_ref/swn/extra.py", "SHOWN = 1\nHIDDEN = 1\n")
    checkout.change(
        "rules_ref/swn/__init__.py", "from rules_ref", "import rules_ref.swn.extra\nfrom rules_ref"
    )
    script = (
        "from rules_ref.proof import code_mutants as m;"
        "m.rules_files = lambda: [m.PACKAGE / 'swn/extra.py']; m.EQUIVALENT.clear(); exit(m.main())"
    )
    done = checkout.python("-c", script)
    assert done.returncode == 1
    assert "extra.py:2: no example or formula notices HIDDEN = 1 => HIDDEN = 2" in done.stdout
    assert "SHOWN" not in done.stdout


def test_properties_and_editions_are_mutated_and_wording_is_not():
    source = "@property\ndef rule(a, edition):\n    return Defense(max(a), why_not='no')\n"
    names = [mutant.name for mutant in mutants_of(source)]
    assert "rule always uses the rating edition" in names
    assert any("min(a)" in name for name in names)
    assert not any("XX" in name for name in names)
