"""A draft of what to tell the players about a revision, in Markdown."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from urllib.parse import quote

from rules_ref.engine.check.review.evidence import moved_in
from rules_ref.engine.check.review.questions import paired
from rules_ref.engine.check.review.record import Entry
from rules_ref.engine.check.review.rules import names_in
from rules_ref.engine.check.runner import run_in_child
from rules_ref.engine.parse.book import Book
from rules_ref.engine.parse.markup import example_name
from rules_ref.engine.parse.passages import EXAMPLE, RULE, Passage, passages_of
from rules_ref.engine.tabulate.impact import Comparison, label
from rules_ref.engine.tabulate.results import read_cases
from rules_ref.engine.tabulate.survey import Revision


def _escaped(text: str) -> str:
    return re.sub(r"([\\<\[\]`])", r"\\\1", text)


def _sentences(rule: Passage | None) -> list[str]:
    """Less its title, and the marks of its lists."""
    body = re.sub(r"(?m)^ *- ", "", rule.text.partition("\n")[2]) if rule else ""
    ends = r"(?<=[^\d][.!?]) |(?<=\d\.) (?=[A-Z])|\n"
    return [each.strip() for each in re.split(ends, body) if each]


def _proofs(rule: Passage) -> tuple[object, ...]:
    """Its properties, and the numbers and terms that are proved."""
    proved = [each[0] for each in rule.texts_of("role") if each[1] in ("n", "formula")]
    return rule.texts_of("python"), sorted(re.findall(r"\w+", " ".join(proved).lower()))


def _section(title: str, lines: Iterable[str], *, folded: bool = False) -> str:
    text = "\n".join(lines).strip()
    if folded:
        return text and f"<details><summary>{title}</summary>\n\n{text}\n\n</details>"
    return text and f"### {title}\n\n{text}"


class Errata:
    """One game's."""

    def __init__(
        self, book: Book, game: str, passages: list[Passage], old: Revision, new: Revision
    ):
        self.book = book
        self.comparison = Comparison(old, new, book.games.get(game))
        self.added = self.comparison.added()
        self.has_moved = self.comparison.has_moved or bool(self.added)
        pages = [page for page in book.all_pages if not page.in_manual]
        self.now = [e for page in pages for e in passages_of(page, book) if e.game in (game, None)]
        then = {each.name: each for each in passages if each.game in (game, None)}
        entries = [Entry(name, each.text, each.unseen) for name, each in then.items()]
        self.then = {e: then.pop(entry.name) for e, entry in paired(self.now, entries).items()}
        self.gone = [each for each in then.values() if each.kind == RULE]

    def __str__(self) -> str:
        rules = [each for each in self.now if each.kind == RULE and self.is_edited(each)]
        changed = list(filter(self.is_a_change, rules))
        lines = [line for rule in changed for line in self.told(rule, self.then.get(rule))]
        lines += [line for rule in self.gone for line in self.told(None, rule)]
        reworded = [
            e for rule in rules if rule not in changed for e in self.told(rule, self.then[rule])
        ]
        parts = [
            _section("Rules", lines),
            _section("At the table", dict.fromkeys(self.examples())),
            _section("Cards to print again", self.cards() if lines or self.has_moved else ()),
            _section("Reworded, with the same results", reworded, folded=True),
            _section("The cases that moved", self.counts(), folded=True),
        ]
        if not lines:
            parts[0] = "Results moved, but no rule says so yet." if self.has_moved else "No change."
        return "\n\n".join(filter(None, parts))

    def is_edited(self, passage: Passage) -> bool:
        return passage not in self.then or self.then[passage].text != passage.text

    def is_a_change(self, rule: Passage) -> bool:
        """Whether it is new, or moved with the results. Else it had a copy-edit."""
        if rule not in self.then:
            return True
        asks = names_in(rule) & self.comparison.names
        has_other_proofs = _proofs(rule) != _proofs(self.then[rule])
        return self.has_moved and (has_other_proofs or bool(asks and not rule.texts_of("python")))

    def link(self, passage: Passage, anchor: str = "") -> str:
        address = quote(f"{self.book.docname(passage.page)}.html{anchor and '#'}{anchor}", "/#")
        return f"[{_escaped(passage.title)}]({address})"

    def told(self, rule: Passage | None, then: Passage | None) -> Iterator[str]:
        if rule:
            yield f"- {'Changed' if then else 'New'}: **{self.link(rule, rule.anchor)}**"
        elif then:
            yield f"- Gone: **{_escaped(then.title)}**"
        old, new = _sentences(then), _sentences(rule)
        if rule and then and rule.title != then.title:
            yield f"  - It was called {_escaped(then.title)}."
        for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
            for word, some in (("Was", old[start:end]), ("Now", new[new_start:new_end])):
                if some and kind != "equal":
                    yield f"  - {word}: {_escaped(' '.join(some))}"

    def examples(self) -> Iterator[str]:
        for example in [each for each in self.now if each.kind == EXAMPLE and self.has_moved]:
            for unit in [each for each in example.page.units if each.place == example.place]:
                verdict = run_in_child(unit, self.book, {}).judged.get(())
                _, scenes = read_cases(verdict.value if verdict else "")
                for line in moved_in(example, scenes, self.comparison):
                    yield f"- {self.link(example, example_name(example.title))}, {_escaped(line)}."

    def cards(self) -> Iterator[str]:
        """Those with other words, or with a table of odds that may have moved."""
        for top in self.now:
            if any("quick-card" in each[1] for each in top.texts_of("directive")):
                parts = [each for each in self.now if each.page is top.page]
                has_odds = any(each[0] == "odds" for e in parts for each in e.texts_of("directive"))
                if any(map(self.is_edited, parts)) or (has_odds and self.comparison.moves):
                    yield f"- {self.link(parts[0])}"

    def counts(self) -> Iterator[str]:
        comparison = self.comparison
        for key, moves in comparison.moves.items():
            count = f"{len(moves):,} of {comparison.tried[key]:,} cases"
            yield _escaped(f"- {label(key, comparison.game)}: {count}; {comparison.example(key)}.")
        yield from (f"- Now {each}." for each in comparison.lost)
        yield from (f"- New: {each}." for each in self.added)
        yield from (f"- Changed in the code or its data: `{key}`." for key in comparison.untabled)
