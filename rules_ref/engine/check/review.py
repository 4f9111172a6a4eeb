"""Review: which passages wait to be reread, and `reviewed.txt`, which records the rest.

A line of that file is a passage's name, the fingerprint of its words, and a fingerprint for each
thing that it rests on. Only what the line names can wake the passage, so a new helper function,
or a claim that is worded anew, asks nothing.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from rules_ref.engine.check.events import Judged
from rules_ref.engine.check.house import files_used_by
from rules_ref.engine.loader import GameFiles
from rules_ref.engine.parse import source
from rules_ref.engine.parse.book import FRONT_PAGE, Book, is_about
from rules_ref.engine.parse.findings import Finding, Place
from rules_ref.engine.parse.passages import EXAMPLE, RULE, Passage, passages_of
from rules_ref.engine.parse.source import UnreadableFile
from rules_ref.engine.process import Child, ChildError
from rules_ref.engine.tabulate.results import digest, fingerprint, tables_of

FILE = "reviewed.txt"
#: What a passage may rest on, besides results and other passages: its numbers' values with its
#: sentences' gists, and the rolls in an example's scenes.
_CLAIMS, _ROLLS = "claims", "rolls"
_UNPROVED = "0" * 8
_LINE = re.compile(r"(\S*#\S*) ([0-9a-f]{8})((?: [^\s=]+=[0-9a-f]{8})*)")


class _Result(NamedTuple):
    fingerprint: str
    #: The inputs and stages that it depends on. None if it has no table.
    reads: set[str] | None


@dataclass(frozen=True, eq=False)
class Record:
    """One line of reviewed.txt."""

    name: str
    words: str
    rests_on: dict[str, str]

    def __str__(self) -> str:
        rests_on = [f"{name}={each}" for name, each in sorted(self.rests_on.items())]
        return " ".join([self.name, self.words, *rests_on])


@dataclass
class Waiting:
    """A passage that is new (it has no record), gone (there is no passage) or changed."""

    place: Place
    passage: Passage | None
    record: Record | None
    #: The things that it rests on whose fingerprints have moved.
    moved: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        if self.passage:
            return f"the {self.passage.kind} '{self.passage.title}'"
        return unquote(self.record.name if self.record else "")

    @property
    def reason(self) -> str:
        if not (self.passage and self.record):
            return "is new" if self.passage else "is gone"
        reasons = ["has other words"] * (digest(self.passage.words) != self.record.words)
        reasons += ["has a claim that now says or gives something else"] * (_CLAIMS in self.moved)
        if results := [name for name in self.moved if "#" not in name and name != _CLAIMS]:
            named = [f"its {name}" if name == _ROLLS else name for name in results]
            reasons.append(f"rests on results that moved ({', '.join(named)})")
        reasons += [f"repeats {unquote(name)}, which changed" for name in self.moved if "#" in name]
        return ", and ".join(reasons)

    def __str__(self) -> str:
        return f"{self.title} {self.reason}"


def rules_of(book: Book) -> tuple[GameFiles, tuple[str, ...], tuple[Path, ...]]:
    """What to tabulate for a book: its game files, the games that it uses, and its house rules."""
    games = list(book.games)
    if book.game_files.is_bundled:
        games = [game for game in games if any(is_about(page, game) for page in book.all_pages)]
    units = [unit for page in book.all_pages for unit in page.units]
    house = {file for unit in units for file in files_used_by(unit).values()}
    return book.game_files, tuple(games), tuple(sorted(house))


def _fingerprints(game_files: GameFiles, games: list[str], house: list[Path]) -> dict[str, _Result]:
    results = {}
    for each in tables_of(game_files, games, house):
        for name, table in each.tables.items():
            reads: set[str] = set()
            results[name] = _Result(digest(str(fingerprint(table, reads))), reads)
        results.update({name: _Result(digest(text), None) for name, text in each.texts.items()})
    return results


@lru_cache(maxsize=1)
def _fingerprinting(rules: tuple[object, ...], _version: tuple[bytes, ...]) -> Child:
    return Child(_fingerprints, *rules)


def start_fingerprinting(book: Book) -> Child | None:
    """Start to fingerprint a book's rules, if it has a page to review and they have changed."""
    if not any(page.holds_wording for page in book.all_pages):
        return None
    code = tuple(file.read_bytes() for file in book.files if file.suffix == ".py" and file.exists())
    return _fingerprinting(rules_of(book), code)


def _read_records(file: Path) -> list[Record]:
    records = []
    text = source.read(file) if file.exists() else ""
    for number, line in enumerate(text.splitlines(), 1):
        if match := _LINE.fullmatch(" ".join(line.split())):
            rests_on = dict(each.split("=") for each in match[3].split())
            records.append(Record(match[1], match[2], rests_on))
        elif line.startswith(("<<<<<<<", "|||||||", "=======", ">>>>>>>")):
            raise UnreadableFile(
                Place(file, number),
                "a merge left a conflict here; delete its <<<<<<<, ======= and >>>>>>> lines, keep"
                " the lines of both sides, and run `rules-ref review`",
            )
        elif line.strip():
            message = "this is no record of a review; delete the line, and run `rules-ref review`"
            raise UnreadableFile(Place(file, number), message)
    return records


class Review:
    """A book's passages beside their records. Raises UnreadableFile if either cannot be had."""

    def __init__(self, book: Book, judged: Iterable[Judged]) -> None:
        self.book = book
        self.file = book.root / FILE
        self.records = _read_records(self.file)
        self._judged: dict[Place, list[Judged]] = defaultdict(list)
        for each in judged:
            self._judged[each.place].append(each)
        self._all: list[Passage] = []
        for page in book.all_pages:
            if page.holds_wording or (page.rules and not page.in_manual):
                self._all += passages_of(page, book)
        self.passages = [each for each in self._all if each.page.holds_wording]
        self._rules = {each.place: each for each in self._all if each.kind == RULE}
        try:
            job = start_fingerprinting(book)
            self._results: dict[str, _Result] = job.result if job else {}
        except ChildError as error:
            raise UnreadableFile(self._top, f"review cannot tabulate the rules: {error}") from error
        self._now = {name: result.fingerprint for name, result in self._results.items()}
        self._now.update({rule.name: digest(rule.words) for rule in self._rules.values()})
        self._paired = self._pair()

    @property
    def _top(self) -> Place:
        """Where to put a finding that has no page."""
        fronts = [path for path, name in self.book.docnames.items() if name == FRONT_PAGE]
        return Place(next(iter([*fronts, *self.book.docnames]), self.file), 1)

    def _verdicts(self, passage: Passage) -> list[Judged]:
        return [each for place in sorted(passage.lines) for each in self._judged.get(place, ())]

    def _asked_by(self, passage: Passage) -> set[str]:
        """The results that a passage's own claims ask about."""
        words = passage.targets.union(*(each.asks for each in self._verdicts(passage)))
        words = {word.rpartition(".")[2] for word in words}
        names = [name for name in self._results if _last_word(name) in words]
        names = [name for name in names if self._is_in_reach(name, passage)]
        tabulated = {_last_word(name) for name in names if self._results[name].reads is not None}
        # Source is the last resort, since a refactor moves it.
        return {
            name
            for name in names
            if self._results[name].reads is not None or _last_word(name) not in tabulated
        }

    def _is_in_reach(self, name: str, passage: Passage) -> bool:
        """Whether a result is of the passage's game, of a game that it names, or of the house."""
        owner = re.split("[.:]", name)[0]
        is_another_games = owner in self.book.games and passage.game not in (None, owner)
        return not is_another_games or owner in passage.targets

    @cached_property
    def _stated(self) -> set[str]:
        return set().union(*map(self._asked_by, self._rules.values()))

    def _results_under(self, passage: Passage) -> set[str]:
        """The results that a passage rests on."""
        linked = [each for each in self._all if each.anchor in passage.links]
        rules = {each if each.kind == RULE else each.rule for each in [passage, *linked]}
        asked = [self._asked_by(rule) for rule in rules if rule]
        rulings = [each for each in self._all if each.rule is passage]
        names = self._asked_by(passage).union(*asked, *map(self._asked_by, rulings))
        has_no_table = any(self._results[name].reads is None for name in names)
        may_state_rules = passage.has_prose and not passage.page.opts_out
        if (may_state_rules and not names) or not all(asked) or has_no_table:
            for name, result in self._results.items():
                if result.reads is not None and self._is_in_reach(name, passage):
                    names.add(name)
        unread = list(names)
        while unread:  # A stage that no rule states is part of whatever reads it.
            reads = self._results[unread.pop()].reads or set()
            stages = (reads & self._results.keys()) - self._stated - names
            names |= stages
            unread += stages
        return names

    def _own(self, passage: Passage) -> dict[str, str]:
        """The fingerprints of a passage's own cases."""
        verdicts = self._verdicts(passage)
        values = [each.value for each in verdicts if each.value and each.key]
        own = {_CLAIMS: digest(*values)} if values else {}
        for each in verdicts:
            if not each.key:  # It is of the example itself.
                own[_ROLLS] = each.value
        is_run = bool(verdicts) or not passage.claims
        if not is_run or not all(each.right for each in verdicts):
            own[_CLAIMS] = _UNPROVED
        return own

    def _record_of(self, passage: Passage) -> Record:
        """What to record of a passage as it is now."""
        names = set() if passage.kind == EXAMPLE else self._results_under(passage)
        for claim in passage.claims:
            rules = [self._rules.get(rule.place) for rule in claim.speaks_for]
            if passage.kind != RULE and not claim.rule:
                names.update(rule.name for rule in rules if rule)
        rests_on = {name: self._now[name] for name in names} | self._own(passage)
        return Record(passage.name, digest(passage.words), rests_on)

    def _moved(self, passage: Passage, record: Record) -> list[str]:
        now = self._now | {_CLAIMS: ""} | self._own(passage)
        if now[_CLAIMS] == _UNPROVED:  # It has a finding already, and its values are not known.
            now[_CLAIMS] = record.rests_on.get(_CLAIMS, "")
        moved = [name for name, then in record.rests_on.items() if now.get(name, then) != then]
        lost = {then for name, then in record.rests_on.items() if name not in now}
        if lost:  # Something has been renamed, unless it has just gone.
            gained = self._record_of(passage).rests_on.items() - record.rests_on.items()
            if lost - {each for _, each in gained}:
                moved += [name for name, each in gained if each not in lost and name in self._now]
        return sorted(set(moved))

    def _pair(self) -> dict[Passage, Record]:
        """Each passage's record: by its words if it can be, so that it may move, else by name."""
        keys: list[Callable[[str, str], object]] = [
            lambda name, words: (name, words),
            lambda name, words: words,
            lambda name, words: name,
            lambda name, words: name.partition("#")[2],
            lambda name, words: name.partition("#")[0],
        ]
        paired: dict[Passage, Record] = {}
        for key in keys:
            taken = {record.name for record in paired.values()}  # A merge may leave two of a name.
            free = defaultdict(list)
            for record in self.records:
                if record.name not in taken:
                    free[key(record.name, record.words)].append(record)
            for passage in self.passages:
                records = passage not in paired and free[key(passage.name, digest(passage.words))]
                if records:
                    paired[passage] = min(records, key=partial(self._moved, passage))
                    records.remove(paired[passage])
        return paired

    @cached_property
    def _gone(self) -> list[Record]:
        taken = {record.name for record in self._paired.values()}
        return list({each.name: each for each in self.records if each.name not in taken}.values())

    def _state_of(self, passage: Passage) -> Waiting:
        """It has no reason, if the passage does not wait."""
        record = self._paired.get(passage)
        return Waiting(
            passage.place, passage, record, self._moved(passage, record) if record else []
        )

    def waiting(self, asked: Book) -> list[Waiting]:
        """What waits in the part of the book that was asked for."""
        pages = {page.path for page in asked.pages}
        found = [self._state_of(each) for each in self.passages if each.page.path in pages]
        found = [each for each in found if each.reason]
        if all(page.readable for page in self.book.all_pages):
            for record in self._gone:
                page = self.book.root / unquote(record.name.partition("#")[0])
                is_there = any(each.path == page for each in self.book.all_pages)
                if asked.asks_about(page) or (not is_there and self._top.path in pages):
                    found.append(Waiting(Place(page, 1) if is_there else self._top, None, record))
        return found

    def accept(self, accepted: list[Waiting]) -> None:
        """Record some waiting passages as they are now."""
        lines = {record.name: record for record in self._gone}
        for passage, record in self._paired.items():
            now = self._record_of(passage)  # It may have moved, or rest on more than it did.
            is_sound = now.rests_on.get(_CLAIMS) != _UNPROVED and not self._state_of(passage).reason
            lines[passage.name] = now if is_sound else replace(record, name=passage.name)
        for each in accepted:
            if each.passage:
                lines[each.passage.name] = self._record_of(each.passage)
            elif each.record:
                del lines[each.record.name]
        text = "".join(sorted(f"{record}\n" for record in lines.values()))
        unfinished = self.file.with_name(f".{FILE}")
        unfinished.write_text(text, encoding="utf-8", newline="\n")
        unfinished.replace(self.file)


def _last_word(name: str) -> str:
    return re.split("[.:]", name)[-1]


def review_findings(book: Book, judged: Iterable[Judged]) -> list[Finding]:
    """A finding for each passage that waits on the pages that were asked for."""
    if not start_fingerprinting(book):
        return []
    try:
        waiting = Review(book, judged).waiting(book)
    except UnreadableFile as unreadable:
        return [unreadable.finding]
    advice = "reread it, then run `rules-ref review`"
    return [Finding(each.place, f"waits for review: {each}; {advice}") for each in waiting]
