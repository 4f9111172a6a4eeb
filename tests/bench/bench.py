"""make bench: our commands beside the stock tools, as whole processes, in one run."""

import compileall
import os
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from saves import time_saves

from rules_ref.engine.check.runner import run_in_child, warm_up
from rules_ref.engine.locations import HANDBOOK, PACKAGE
from rules_ref.engine.parse.book import read_book
from rules_ref.engine.parse.markup import CLAIM_ROLES, DIRECTIVES, FLAVOR_ROLE

#: How often a command is run. Noise is more of a quick one's time.
ROUNDS, QUICK_ROUNDS = 3, 21
QUICK_SECONDS = 0.3
SAVED_PAGES = 5
MOST_MEGABYTES = 300
#: The most that each may take, as a multiple of the baseline.
GOALS = {
    "check, nothing changed": 0.25,
    "check, one page edited": 0.5,
    "build, one page edited": 0.75,
    "check, cold": 1.3,
    "build, cold": 1.5,
}
RULES_REF = [str(Path(sys.executable).with_name("rules-ref"))]
PYTHON = [sys.executable]

STOCK_CONF = f"""
import inert
extensions = ["myst_parser", "sphinx_design", "sphinx.ext.autodoc"]
myst_enable_extensions = ["colon_fence", "deflist"]
html_theme = "furo"
suppress_warnings = ["myst.xref_missing"]
def setup(app):
    inert.add_markup(app, {[*CLAIM_ROLES, FLAVOR_ROLE]}, {list(DIRECTIVES)})
"""
STOCK_CONFTEST = """
from sybil import Sybil
from sybil.parsers.myst import PythonCodeBlockParser
from rules_ref import swn, zerospace
pytest_collect_file = Sybil(
    [PythonCodeBlockParser()],
    pattern="*.md",
    excludes=["designers/*"],
    setup=lambda names: names.update(swn=swn, zerospace=zerospace),
).pytest()
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def measure(command: list[str], folder: Path, store: str = "store") -> Cost:
    """One run. Memory is the peak of the largest process."""
    shutil.rmtree(folder / "out", ignore_errors=True)
    started = time.perf_counter()
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / "caches" / store)}
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed, so its time would mean nothing")
    return Cost(
        time.perf_counter() - started,
        usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
    )


def tenfold(book: Path) -> None:
    """Ten copies of every page, each with anchors of its own."""
    names = [f"copy-{letter}" for letter in "abcdefghi"]
    shutil.copytree(HANDBOOK, book)
    labels = []
    for page in HANDBOOK.rglob("*.md"):
        labels += re.findall(r"^(?::id: |\((?=[\w-]+\)=))([\w-]+)", page.read_text("utf-8"), re.M)
    label = re.compile(rf"(?<![\w-])(?=(?:{'|'.join(labels)})(?![\w-]))")
    use = re.compile(r"(?<=^:id:).*|(?<=^:cite:).*|(?<=^:overrides:).*|^\(.*\)=|#[\w-]+\)", re.M)
    for name in names:
        shutil.copytree(HANDBOOK, book / name)
        for page in (book / name).rglob("*.md"):
            text = page.read_text(encoding="utf-8")
            text = use.sub(lambda found, name=name: label.sub(f"{name}-", found[0]), text)
            page.write_text(text.replace(":members:", ":members:\n   :no-index:"), encoding="utf-8")
    with (book / "index.md").open("a", encoding="utf-8") as index:
        index.write("\n```{toctree}\n" + "".join(f"{name}/index\n" for name in names) + "```\n")


def commands(folder: Path) -> dict[str, list[str]]:
    shutil.copytree(HANDBOOK, folder / "one")
    (folder / "caches").mkdir()
    shutil.copy(Path(__file__).with_name("inert.py"), folder)
    (folder / "conf.py").write_text(STOCK_CONF)
    (folder / "conftest.py").write_text(STOCK_CONFTEST)
    check, build = [*RULES_REF, "check", "one"], [*RULES_REF, "build", "one", "--out", "out"]
    icepool = [*PYTHON, "-c"]
    return {
        "stock sphinx-build": [*PYTHON, "-m", "sphinx", "-q", "-c", ".", "one", "out"],
        "stock pytest": [*PYTHON, "-m", "pytest", "-q", "-p", "no:cacheprovider", "one"],
        "check, cold": check,
        "check, nothing changed": check,
        "check, one page edited": check,
        "build, cold": build,
        "build, one page edited": build,
        "swn": [*RULES_REF, "swn", "--attack-bonus", "6"],
        "icepool d20": [*icepool, "from icepool import d20; print((d20 + 9 >= 25).mean())"],
        "zerospace": [*RULES_REF, "zerospace", "close", "--brawn", "3", "--target-brawn", "3"],
        "icepool 2d6": [*icepool, "from icepool import d6; print((2 @ d6 + 3 >= 11).mean())"],
    }


def by_properties() -> list[Path]:
    """The handbook's pages, ending with the one that has the most."""
    pages = [page for page in HANDBOOK.rglob("*.md") if "designers" not in page.parts]
    return sorted(pages, key=lambda page: (page.read_bytes().count(b"\ndef "), page))


def prepare(name: str, folder: Path) -> None:
    """Empty the store, or add a sentence to a page and a line to its first property."""
    if name.endswith("cold"):
        shutil.rmtree(folder / "caches/store", ignore_errors=True)
    if name.endswith("edited"):
        page = folder / "one" / by_properties()[-1].relative_to(HANDBOOK)
        text = re.sub(r"(?m)^# .*", r"\g<0>\n\nEdited.", page.read_text("utf-8"), count=1)
        page.write_text(re.sub(r"(?m)^def .*", r"\g<0>\n    pass", text, count=1), "utf-8")
        # With another store, so that none of the work is done before it is timed.
        measure([*RULES_REF, "review", "one", "--accept"], folder, "reviewer")


def slowest_save(book: Path) -> float:
    """Of the pages with the most properties, and the calculators."""
    pages = [*by_properties()[-SAVED_PAGES:], *HANDBOOK.glob("*/calculator.md")]
    seconds = time_saves(RULES_REF, book, [page.relative_to(HANDBOOK) for page in pages])
    slowest = max(seconds, key=seconds.__getitem__)
    print(
        f"A save in {book.name}: median {statistics.median(seconds.values()):.3f} s;"
        f" slowest {seconds[slowest]:.3f} s ({slowest})"
    )
    return seconds[slowest]


def slowest_unit() -> float:
    """The processor time of each property, example, or page's formulas and loose claims."""
    if sys.platform == "linux":  # As a command starts its own children.
        os.environ["RULES_REF_START_METHOD"] = "fork"
    seconds = {}
    book = read_book(HANDBOOK)
    units = [unit for page in book.pages for unit in page.units]
    warm_up(units)
    for unit in units:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        run_in_child(unit, book, {})
        seconds[unit.place] = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    slowest = max(seconds, key=seconds.__getitem__)
    print(f"The slowest property is at {slowest}")
    return seconds[slowest]


def tenfold_goals(folder: Path, seconds: dict[str, float]) -> list[tuple[str, float, float]]:
    tenfold(folder / "ten")
    measure([*RULES_REF, "review", "ten", "--accept"], folder)
    check = measure([*RULES_REF, "check", "ten"], folder, "new").seconds
    build = measure([*RULES_REF, "build", "ten", "--out", "out"], folder, "newer").seconds
    return [
        ("check, ten times / once", check / seconds["check, cold"], 11),
        ("build, ten times / once", build / seconds["build, cold"], 11),
        ("save / build, ten times", slowest_save(folder / "ten") / build, 0.3),
    ]


def goals_in(folder: Path) -> list[tuple[str, float, float]]:
    """The name of each goal, what was found, and the most that it may be."""
    work = commands(folder)
    # Taking turns spreads the machine's own noise over all of them.
    costs: dict[str, list[Cost]] = {name: [] for name in work}
    for turn in range(QUICK_ROUNDS):
        for name, command in work.items():
            if turn < ROUNDS or costs[name][0].seconds < QUICK_SECONDS:
                prepare(name, folder)
                costs[name].append(measure(command, folder))
    seconds = {name: statistics.median(each.seconds for each in costs[name]) for name in work}
    peak = {name: max(each.megabytes for each in costs[name]) for name in work}
    for name in work:
        print(f"{name:25} {seconds[name]:7.3f} s {peak[name]:5.0f} MB")
    baseline = seconds["stock sphinx-build"] + seconds["stock pytest"]
    return [
        *((f"{name} / baseline", seconds[name] / baseline, GOALS[name]) for name in GOALS),
        ("check and build, MB", max(peak[name] for name in GOALS), MOST_MEGABYTES),
        ("slowest save / build", slowest_save(folder / "one") / seconds["build, cold"], 0.3),
        ("swn / icepool", seconds["swn"] / seconds["icepool d20"], 1),
        ("zerospace / icepool", seconds["zerospace"] / seconds["icepool 2d6"], 1),
        *(tenfold_goals(folder, seconds) if "--tenfold" in sys.argv else []),
        ("slowest property, s", slowest_unit(), 5),
    ]


def main() -> int:
    compileall.compile_dir(PACKAGE, quiet=1)  # As pip did for everything that it is set against.
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.pop("CI", None)
        os.environ["XDG_CACHE_HOME"] = str(
            Path(scratch, "caches/store")
        )  # And never the user's own.
        goals = goals_in(Path(scratch).resolve())
    print()
    for name, found, most in goals:
        print(f"{name:35} {found:7.2f}  at most {most:<5} {'met' if found <= most else 'MISSED'}")
    return int(any(found > most for _, found, most in goals))


if __name__ == "__main__":
    raise SystemExit(main())
