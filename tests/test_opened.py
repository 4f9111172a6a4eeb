from pathlib import Path

from rules_ref.engine import opened
from rules_ref.engine.loader import load_file
from rules_ref.engine.process import Child

RULES = """
from pathlib import Path
import fractions

HERE = Path(__file__).parent
COST = (HERE / "cost.txt").read_text()

def later():
    (HERE / "log.txt").write_text("called")
    list((HERE / "gear").iterdir())
    (HERE / "extra.txt").exists()
    try:
        open(HERE / "missing.txt")
    except OSError:
        pass
"""


def read_by_rules(folder):
    rules = load_file(folder / "rules.py")
    (folder / "ours.txt").read_text()
    with opened.recording():
        rules.later()
    kinds = opened.files, opened.folders, opened.sought
    return [{path.name for path in kind if path.parent == folder} for kind in kinds]


def test_what_the_rules_read_is_recorded_and_nothing_else(tmp_path: Path):
    (tmp_path / "gear").mkdir()
    for name, text in {"rules.py": RULES, "cost.txt": "2", "ours.txt": ""}.items():
        (tmp_path / name).write_text(text)
    files, folders, sought = Child(read_by_rules, tmp_path).result
    assert files == {"rules.py", "cost.txt", "missing.txt"}
    assert folders == {"gear"}
    assert "extra.txt" in sought
