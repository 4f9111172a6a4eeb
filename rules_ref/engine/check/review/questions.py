"""What waits for review: one question for each edited passage, and one for each game that moved."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from urllib.parse import unquote

from rules_ref.engine import store
from rules_ref.engine.check.events import Judged
from rules_ref.engine.check.review import migration
from rules_ref.engine.check.review.record import (
    FILE,
    HEAD,
    Accepted,
    Entry,
    Record,
    read_record,
    without_doubles,
)
from rules_ref.engine.check.review.rules import names_in, rules_of
from rules_ref.engine.parse import source
from rules_ref.engine.parse.book import FRONT_PAGE, Book
from rules_ref.engine.parse.findings import WAITING, Finding, Place
from rules_ref.engine.parse.passages import Passage, content_of, passages_of
from rules_ref.engine.parse.source import UnreadableFile
from rules_ref.engine.process import ChildError
from rules_ref.engine.saving import locked, replace_content
from rules_ref.engine.tabulate.impact import Comparison
from rules_ref.engine.tabulate.results import Scene, digest, read_cases
from rules_ref.engine.tabulate.survey import Revision, Rules, fingerprints


@dataclass
class Question:
    """Of a passage that is new, changed or gone; or, with a `game`, of some that rest on it."""

    place: Place
    reason: str
    passages: list[Passage] = field(default_factory=list)
    entry: Entry | None = None
    game: str = ""

    def finding(self, more: str) -> Finding:
        return Finding(self.place, f"waits for review: {self.reason}{more}", kind=WAITING)


@lru_cache(maxsize=1)
def _fingerprinting(rules: Rules, _contents: tuple[str, ...]) -> store.Job:
    return store.Job(fingerprints, rules)


def start_fingerprinting(book: Book) -> store.Job | None:
    """Start to fingerprint a book's rules, if it has a page to review and they have changed."""
    if not any(page.holds_wording for page in book.all_pages):
        return None
    rules = rules_of(book)
    return _fingerprinting(rules, tuple(map(content_of, rules.files)))


def paired(passages: list[Passage], entries: list[Entry]) -> dict[Passage, Entry]:
    """Each passage's entry: by its words if it can be, so that it may move, else by its name."""
    keys: list[Callable[[Passage | Entry], object]] = [
        lambda each: (each.name, each.text, each.unseen),
        lambda each: (each.text, each.unseen),
        lambda each: (each.name, each.text),
        lambda each: each.text or each.name,
        lambda each: each.name,
    ]
    pairs: dict[Passage, Entry] = {}
    free = list(entries)
    for key in keys:
        by_key = defaultdict(list)
        for entry in free:
            by_key[key(entry)].append(entry)
        for passage in passages:
            if passage not in pairs and by_key[key(passage)]:
                pairs[passage] = by_key[key(passage)].pop(0)
        free = [entry for left in by_key.values() for entry in left]
    for entry in free:  # It may have another title, and other words too.
        new = [each for each in passages if each not in pairs]
        likeness = {
            e: SequenceMatcher(None, entry.text.split(), e.text.split()).ratio() for e in new
        }
        if new and max(likeness.values()) >= 0.5:
            pairs[max(new, key=likeness.__getitem__)] = entry
    return pairs


def _page_of(each: Passage | Entry) -> str:
    return unquote(each.name.partition("#")[0])


class Review:
    """A book beside its record. Raises UnreadableFile if either cannot be had."""

    def __init__(self, book: Book, judged: Iterable[Judged]) -> None:
        self.book, self.file = book, book.root / FILE
        pages = [e for e in book.all_pages if e.holds_wording or (e.rules and not e.in_manual)]
        #: With the rules of pages that are not reviewed, which are evidence all the same.
        self.all = [passage for page in pages for passage in passages_of(page, book)]
        self.passages = [each for each in self.all if each.page.holds_wording]
        owners = {place: passage for passage in self.all for place in passage.lines}
        self.verdicts: dict[Passage, list[Judged]] = defaultdict(list)
        for each in sorted(judged, key=lambda each: each.place):
            if each.place in owners:
                self.verdicts[owners[each.place]].append(each)
        try:
            job = start_fingerprinting(book)
            #: Each game's fingerprint and packed rules, as they are now.
            self.games: dict[str, list[str]] = job.result if job else {}
            self._read()
        except ChildError as error:
            raise UnreadableFile(self._top, f"review cannot tabulate the rules: {error}") from error

    @property
    def _top(self) -> Place:
        """Where to put a finding that has no page."""
        fronts = [path for path, name in self.book.docnames.items() if name == FRONT_PAGE]
        return Place(next(iter([*fronts, *self.book.docnames]), self.file), 1)

    def _read(self) -> None:
        self._text = source.read(self.file) if self.file.exists() else ""
        if HEAD in self._text or not self._text.strip():
            self.record = read_record(self.file, self._text)
        else:
            now = {passage: self.entry_for(passage) for passage in self.passages}
            self.record = migration.migrated(self.book, self._text, now, self.verdicts)
        entries = without_doubles(self.record.entries)
        self.entries = paired(self.passages, entries)
        taken = {entry.name for entry in self.entries.values()}
        self._gone = [entry for entry in entries if entry.name not in taken]
        self._follow_renamed_pages()
        self.comparisons: dict[str, Comparison] = {}
        for name, then in self.record.games.items():
            if name in self.games and then.fingerprint != self.games[name][0]:
                try:
                    old = Revision.unpacked(then.packed)
                except (ValueError, zlib.error):
                    continue  # It vouches for nothing, so all that rests on it waits.
                self.comparisons[name] = Comparison(
                    old, self.rules[name], self.book.games.get(name)
                )

    @cached_property
    def rules(self) -> dict[str, Revision]:
        return {name: Revision.unpacked(packed) for name, (_, packed) in self.games.items()}

    def _follow_renamed_pages(self) -> None:
        moves = Counter((_page_of(entry), _page_of(each)) for each, entry in self.entries.items())
        renamed = dict(sorted(moves, key=moves.__getitem__))  # Where most of each page went.
        for old in renamed.keys() - set(map(_page_of, self.passages)):
            was, now = (each.rpartition(".")[0] for each in (old, renamed[old]))
            for entry in self.entries.values():
                lines = [
                    f"link /{now}{line.removeprefix(f'link /{was}')}"
                    if re.match(rf"link /{re.escape(was)}(\.\w+)?(#| |$)", line)
                    else line
                    for line in entry.unseen.split("\n")
                ]
                entry.unseen = "\n".join(lines)

    def games_of(self, passage: Passage) -> list[str]:
        """Those that it rests on: its own and any that it names, or else all."""
        if not passage.has_prose or (passage.page.opts_out and not passage.links):
            return []
        if passage.game not in self.games:
            return list(self.games)
        return [name for name in self.games if name == passage.game or name in names_in(passage)]

    def cases_of(self, passage: Passage) -> tuple[str, list[Scene]]:
        return read_cases(next((each.value for each in self.verdicts[passage] if not each.key), ""))

    def entry_for(self, passage: Passage) -> Entry:
        """What to record of a passage as it is now."""
        unseen = re.sub(r"\nlink .*", "", passage.unseen)
        frame = digest(passage.written(with_numbers=False), unseen)
        under = {name: self.games[name][0] for name in self.games_of(passage)}
        rolls, _ = self.cases_of(passage)
        return Entry(passage.name, passage.text, passage.unseen, frame, rolls, under)

    def is_edited(self, passage: Passage) -> bool:
        then, now = self.entries.get(passage), self.entry_for(passage)
        if not then or (then.frame, then.unseen) != (now.frame, now.unseen):
            return True
        return then.text != now.text and not now.under

    def _has_moved(self, game: str) -> bool:
        if game in self.comparisons:
            return self.comparisons[game].has_moved
        then = self.record.games.get(game)
        return not then or then.fingerprint != self.games[game][0]

    def holds(self, entry: Entry, game: str) -> bool:
        """Whether an entry's words were accepted under rules that give today's results."""
        if entry.under.get(game) == self.games[game][0]:
            return True
        if self._has_moved(game):
            return False
        then = self.record.games[game]
        return entry.under.get(game) == then.fingerprint or entry.frame in then.kept

    def has_other_numbers(self, passage: Passage) -> bool:
        then, now = self.entries[passage], self.entry_for(passage)
        return then.text != now.text or now.rolls not in ("", then.rolls)

    def _doubted_games(self, passage: Passage) -> list[str]:
        """Those whose question takes in a passage that is not edited, unless by `update`."""
        games = self.games_of(passage)
        doubted = [game for game in games if not self.holds(self.entries[passage], game)]
        return doubted or (games[:1] if self.has_other_numbers(passage) else [])

    def questions(self, asked: list[Book]) -> list[Question]:
        """What waits in some parts of the book."""
        pages = {page.path for book in asked for page in book.pages}
        found, doubted = [], defaultdict(list)
        for passage in [each for each in self.passages if each.page.path in pages]:
            entry = self.entries.get(passage)
            if self.is_edited(passage):
                reason = f"{passage} {'has changed' if entry else 'is new'}"
                found.append(Question(passage.place, reason, [passage], entry))
            else:
                for game in self._doubted_games(passage):
                    doubted[game].append(passage)
        for entry in self._gone if all(page.readable for page in self.book.all_pages) else ():
            page = self.book.root / _page_of(entry)
            is_there = any(each.path == page for each in self.book.all_pages)
            place = Place(page, 1) if is_there else self._top
            if place.path in pages or any(book.asks_about(page) for book in asked):
                found.append(Question(place, f"{unquote(entry.name)} is gone", [], entry))
        for game, passages in doubted.items():
            title = self.book.games[game].title if game in self.book.games else "the house"
            some = f"{len(passages)} passages were" if passages[1:] else f"{passages[0]} was"
            what = "rules" if self._has_moved(game) else "rules or numbers"
            reason = f"the {what} of {title} have changed since {some} accepted"
            first = min(passages, key=lambda e: (e.game != game, e.page.path.stem != FRONT_PAGE))
            found.append(Question(first.place, reason, passages, game=game))
        return found

    def accept(self, accepted: list[Question]) -> None:
        """Record some answers, beside any that another command has recorded meanwhile."""
        with locked(self.file):
            self._read()
            text = str(self._record_with(accepted))
            if self.passages + self._gone and text != self._text.replace("\r\n", "\n"):
                replace_content(self.file, text.encode())
                self._read()

    def _record_with(self, accepted: list[Question]) -> Record:
        entries = {passage: replace(e, name=passage.name) for passage, e in self.entries.items()}
        vouched: dict[str, list[Passage]] = defaultdict(list)
        for question in accepted:
            for passage in question.passages:
                entry = self.entry_for(passage)
                if question.game and passage in entries:
                    entry.under = dict(entries[passage].under)
                    vouched[question.game].append(passage)
                entries[passage] = entry
        games = {}
        for game, (fingerprint, packed) in self.games.items():
            then = self.record.games.get(game)
            resting = [each for each in entries if game in self.games_of(each)]
            left = [each for each in resting if not self.holds(entries[each], game)]
            left = [each for each in left if each not in vouched[game] and not self.is_edited(each)]
            if then and (then.fingerprint == fingerprint or (left and self._has_moved(game))):
                games[game] = then  # It is still the evidence of what moved.
                for passage in vouched[game]:
                    entries[passage].under[game] = fingerprint
            else:  # No passage's line changes, so that a branch that rewords one still merges.
                kept = {each.frame for each in self.entries.values() if self.holds(each, game)}
                kept |= {entries[passage].frame for passage in vouched[game]}
                games[game] = Accepted(fingerprint, packed, sorted(kept - {""}))
        record = Record(games, [entries[each] for each in self.passages if each in entries])
        let_go = {each.entry.name for each in accepted if each.entry and not each.passages}
        for entry in [each for each in self._gone if each.name not in let_go]:
            is_taken = any(each.name == entry.name for each in record.entries)
            record.entries.append(replace(entry, name=entry.name + "~" * is_taken))
        return record


def review_findings(book: Book, judged: Iterable[Judged]) -> list[Finding]:
    """A finding for each question on the pages that were asked for."""
    if not start_fingerprinting(book):
        return []
    try:
        questions = Review(book, judged).questions([book])
    except UnreadableFile as unreadable:
        return [unreadable.finding]
    return [each.finding("; run `rules-ref review`") for each in questions]
