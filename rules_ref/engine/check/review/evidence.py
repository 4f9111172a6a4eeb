"""All that is needed to answer a question, as text."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher, ndiff

from rules_ref.engine.check.review.questions import Question, Review
from rules_ref.engine.check.review.rules import names_in
from rules_ref.engine.parse.model import PROPERTY
from rules_ref.engine.parse.passages import EXAMPLE, RULE, RULING, Passage
from rules_ref.engine.tabulate.impact import Comparison, described, label, worded
from rules_ref.engine.tabulate.results import Scene, last_word
from rules_ref.model.inputs import EDITION

_IN_FULL = 10
#: How many rules to show that a passage does not link to, but has words in common with.
_ALIKE = 2


def marked(before: str, after: str) -> str:
    """The new text, with each change in brackets."""
    old, new = (re.findall(r"\n *|\S+", text) for text in (before, after))
    words, done = [], 0
    for group in SequenceMatcher(None, old, new, False).get_grouped_opcodes(1):
        changes = [each for each in group if each[0] != "equal"]  # Close ones are shown as one.
        (_, start, _, new_start, _), (_, _, end, _, new_end) = changes[0], changes[-1]
        was, now = " ".join(old[start:end]), " ".join(new[new_start:new_end])
        change = f"{was} → {now}" if was and now else f"removed: {was}" if was else f"added: {now}"
        words += [*new[done:new_start], f"[{change}]"]
        done = new_end
    words += new[done:]
    return re.sub(r" ?(\n *) ", r"\1", " ".join(words))


def _part(name: str, text: str) -> str:
    return f"{name + ':':9}{textwrap.indent(text, ' ' * 9).lstrip()}" if text else ""


def _stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[^\W\d_]{2,}", text.lower())}


def _is_linked(passage: Passage, rule: Passage) -> bool:
    return rule is passage.rule or rule.rule is passage or rule.anchor in passage.links


def _proofs(rule: Passage, review: Review) -> Iterator[str]:
    """A rule's properties, the constants that they name, and the inputs that they read."""
    code = textwrap.dedent("\n".join(line for (line,) in rule.texts_of("python")))
    verdicts, names = review.verdicts[rule], names_in(rule)
    passed = {each.key[1] for each in verdicts if each.key[:1] == (PROPERTY,)}
    properties = re.findall(r"(?m)^def ([^\W_]\w*)", code)
    yield _part("Proved" if passed.issuperset(properties) else "Fails", code)
    tables = {k: v for game in review.games_of(rule) for k, v in review.rules[game].tables.items()}
    values = {last_word(key): each for key, each in tables.items() if isinstance(each, str)}
    yield _part("Where", ", ".join(f"{e} is {worded(values[e])}" for e in values if e in names))
    reads = [name for each in verdicts for name in each.reads]
    yield _part("Reads", ", ".join(dict.fromkeys(reads)))


def _scenes(example: Passage, review: Review) -> Iterator[str]:
    for game in review.games_of(example)[:1]:
        words, defaults = review.book.games.get(game), review.rules[game].defaults
        for name, who, given, results in review.cases_of(example)[1]:
            given = {path: each for path, each in given.items() if each != defaults.get(path)}
            sides = "".join(f"{side} {each}, " for side, each in who.items() if each != side)
            gives = {f":{path}": each for path, each in results.items()}
            text = f"{name}: {sides}{described(given, words)}\ngives {described(gives, words)}"
            yield _part("Scene", text)


def _related(passage: Passage, changed: str, review: Review) -> list[Passage]:
    """The rules that it links to or stands under, and those most like the words that changed."""
    rules = [each for each in review.all if each.kind in (RULE, RULING) and each is not passage]
    rules = [each for each in rules if passage.game in (None, each.game) or not each.game]
    stems = {each: _stems(each.text) & _stems(changed) for each in rules}
    counts = Counter(stem for some in stems.values() for stem in some)
    rules.sort(key=lambda each: -sum(1 / counts[stem] for stem in stems[each]))
    linked = [each for each in rules if _is_linked(passage, each)]
    return linked + [each for each in rules if each not in linked and stems[each]][:_ALIKE]


def _itself(passage: Passage, review: Review) -> Iterator[str]:
    """The whole passage with its changes marked, and what holds it."""
    entry = review.entries.get(passage)
    yield marked(entry.text, passage.text) if entry and entry.text else passage.text
    if entry and entry.text:
        lines = ndiff(entry.unseen.split("\n"), passage.unseen.split("\n"))
        yield _part("Markup", "\n".join(line for line in lines if line[0] in "+-"))
    if passage.kind == EXAMPLE:
        yield from _scenes(passage, review)
    elif passage.kind == RULE:
        yield from _proofs(passage, review)
    if passage.kind in (RULE, RULING):
        usual = passage.page.usual_status if passage.kind == RULE else RULING
        options = {each[0]: each[1] for each in passage.texts_of("option")}
        yield _part("Status", options.get("status", usual))


def of_passage(passage: Passage, review: Review) -> str:
    entry = review.entries.get(passage)
    old = entry.text if entry else ""
    sentences = [set(re.split(r"(?<=[.!?]) |\n", each)) for each in (old, passage.text)]
    parts = list(_itself(passage, review))
    games = review.games_of(passage)
    if old and games and all(review.holds(review.entries[passage], game) for game in games):
        parts.append(_part("Code", "No result has moved since the old words were accepted."))
    changed = " ".join(sentences[0] ^ sentences[1]) if passage.has_prose else ""
    for rule in _related(passage, changed, review):
        parts.append(_part(rule.kind.capitalize(), f"{rule.text}\n({rule.place})"))
        if rule is passage.rule and passage.kind == RULING:
            parts += _proofs(rule, review)
    return "\n\n".join(filter(None, parts))


def moved_in(example: Passage, scenes: list[Scene], comparison: Comparison) -> Iterator[str]:
    """What a change does to an example: "Sefa against Ilo (shot): the roll needed 6, and now…"."""
    game = comparison.game
    for name, who, given, results in scenes:
        names = [each.replace("_", " ") for each in who.values()]
        sides = [e.title() if e.title() in example.text else f"the {e}" for e in names]
        edition = worded(given[EDITION]) if EDITION in given else ""
        is_usual = not game or edition in ("", *game.editions[:1])
        where = name.replace("_", " ") + ("" if is_usual else f", {edition} edition")
        where = f"{' against '.join(sides)} ({where})" if sides else where
        for path, how in comparison.rolls_moved(given, results):
            yield f"{where}: the {label(f':{path}', game)} {how}"


def ranked(question: Question, review: Review) -> list[Passage]:
    """First, those that a change to the rules is likeliest to have made untrue."""
    comparison = review.comparisons.get(question.game)
    names = comparison.names if comparison else set()
    words = _stems(" ".join(comparison.topics() if comparison else ()))
    stems = {each: words & _stems(each.text) for each in question.passages}
    counts = Counter(stem for some in stems.values() for stem in some)
    asking = [each for each in review.all if each.kind == RULE and names & names_in(each)]
    edited = [each for each in review.passages if each.kind == RULE and review.is_edited(each)]

    def likelihood(passage: Passage) -> tuple[bool, float]:
        asks = {last_word(name) for each in review.verdicts[passage] for name in each.asks}
        signs = [any(_is_linked(passage, each) for each in rules) for rules in (asking, edited)]
        score = sum(signs) + bool(names & asks) + sum(counts[e] ** -0.25 for e in stems[passage])
        is_proved = passage.kind == EXAMPLE  # Its rolls are as they were, or it comes first.
        return review.has_other_numbers(passage), score / (2 if is_proved else 1)

    return sorted(question.passages, key=likelihood, reverse=True)


def of_rules(question: Question, review: Review) -> str:
    """What moved."""
    comparison = review.comparisons.get(question.game)
    if not comparison:
        return ""
    cases = [
        f"{label(key, comparison.game)}: {comparison.example(key)}" for key in comparison.moves
    ]
    parts = [_part("Moved", "\n".join(cases + comparison.lost))]
    for key in comparison.untabled:
        old, new = comparison.old.contents[key], comparison.new.contents.get(key)
        text = marked(old.source, new.source if new else "")
        parts.append(_part("Changed" if new else "Gone", f"{key}\n{text}".strip()))
    return "\n\n".join(filter(None, parts))


def evidence(question: Question, review: Review) -> str:
    if not question.game:
        gone = question.entry.text if question.entry else ""
        return of_passage(question.passages[0], review) if question.passages else gone
    passages = ranked(question, review)
    parts = [of_rules(question, review)]
    for passage in passages[:_IN_FULL]:
        text = marked(review.entries[passage].text, passage.text)
        comparison, scenes = review.comparisons.get(question.game), review.cases_of(passage)[1]
        lines = [text, *(moved_in(passage, scenes, comparison) if comparison else ())]
        parts.append(f"{passage.place}\n" + textwrap.indent("\n".join(lines), "  "))
    rest = "; ".join(dict.fromkeys(each.title or str(each.place) for each in passages[_IN_FULL:]))
    return "\n\n".join(filter(None, [*parts, _part("And", rest)]))
