"""Bringing the pages of earlier releases into today's markup, with every word kept."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from rules_ref.engine.cases import defaults_in
from rules_ref.engine.check import labels
from rules_ref.engine.check.formulas.judging import judge_formula
from rules_ref.engine.check.house import house_modules
from rules_ref.engine.check.runner import run_in_child
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.vocabulary import Vocabulary, key, names_of
from rules_ref.engine.parse import numerals
from rules_ref.engine.parse.book import Book
from rules_ref.engine.parse.findings import WITHDRAWN, Edit, Finding, Place, edited
from rules_ref.engine.parse.front_matter import read_front_matter
from rules_ref.engine.parse.markup import DICE, WORDING, split_claim
from rules_ref.engine.parse.model import Claim, Page, Rule, Unit
from rules_ref.engine.parse.source import ROLE, Source
from rules_ref.engine.parse.typography import plain, tidy
from rules_ref.engine.parse.withdrawn import SAYS, WHEN
from rules_ref.engine.process import Child
from rules_ref.model.games import Result
from rules_ref.model.inputs import EDITION

#: What is plain text inside a role, and Markdown outside one. Two stars were bold in both.
_MARKUP = re.compile(r"(?<!\*)\*(?!\*)|[_`[\]<&$~{]|\\(?!\|)|^[#>]|^[-+:%](?=\s)")
#: A statement that may end in arithmetic: "With a lamp, your edge is Nerve + 2".
_ENDS_IN_A_SUM = re.compile(r"(?s)(.*?\sis\s+)(?:\*\*)?([^*]+)\**")
#: Code, roles, addresses, and the number of a list's item.
_NO_PROSE = r"`[^`]*`|\]\([^)]*\)|<[^<>]*>|\w+://\S+|^[\s>]*\d+[.)] "


def migration_of(book: Book) -> Iterator[Finding]:
    """The edits. A finding has words if it is of something that is no longer proved."""
    old_rules = {old.rule for page in book.all_pages for _, old in page.withdrawn}
    if not any(old.role in (SAYS, WHEN) for page in book.all_pages for _, old in page.withdrawn):
        old_rules = set()
    excused = {
        tidy(claim.text)
        for page in book.all_pages
        for unit in page.units
        for claim in unit.claims
        if claim.rule and old_rules.intersection(claim.rule.exceptions)
    }
    for page in book.pages:
        found = list(_migrated(page, book, old_rules, excused))
        if any(each.words for each in found) and page.level != WORDING and not page.opts_out:
            found.append(_raised_to_wording(page))
        yield from found


def _migrated(
    page: Page, book: Book, old_rules: set[Rule | None], excused: set[str]
) -> Iterator[Finding]:
    scopes = {old.rule: old.text for _, old in page.withdrawn if old.role == WHEN}
    aimed_at = {(old.rule, old.target) for _, old in page.withdrawn}
    for unit, old in page.withdrawn:
        if old.role == WHEN:
            yield _without_scope(old, unit, page)
        else:
            yield _unwrapped(old, unit, page, scopes.get(old.rule, ""))
    for unit in page.units:
        for claim in unit.claims:
            is_excused = tidy(claim.text) in excused
            if claim.role == "formula" and (claim.rule in scopes or is_excused):
                yield from _freed(claim, unit, page, scopes.get(claim.rule, ""), is_excused)
    for rule in filter(old_rules.__contains__, page.rules):
        for stated in rule.properties:
            (unit,) = [each for each in page.units if each.stated is stated]
            is_a_helper = (rule, stated.name) not in aimed_at
            has_leaned = rule in scopes or old_rules.intersection(rule.exceptions)
            if is_a_helper or (has_leaned and run_in_child(unit, book, {}).findings):
                lost = "" if is_a_helper else f"the property {stated.name}, now _{stated.name}"
                yield _finding(stated.place, lost, *_made_private(stated.name, rule, page))


def _finding(place: Place, no_longer_proved: str, *edits: Edit) -> Finding:
    return Finding(place, "", edits, tidy(no_longer_proved), WITHDRAWN)


def _as_prose(words: str, old: Claim, unit: Unit, page: Page) -> str:
    """Words that were in a role. Their numbers stay unchecked, as flavor."""
    words = _MARKUP.sub(r"\\\g<0>", words)
    if not page.strict:
        return words
    spans = numerals.unmarked_spans(words, in_rule=bool(old.rule), in_example=unit.is_example)
    spans += [dice.span() for dice in numerals.DICE.finditer(words) if old.role != SAYS]
    return edited(words, [Edit(a, b, f"{{flavor}}`{words[a:b]}`") for a, b in spans])


def _unwrapped(old: Claim, unit: Unit, page: Page, scope: str) -> Finding:
    role = ROLE.match(page.saved[old.place.path], old.start)
    assert role
    if old.role != SAYS:
        words = _as_prose(role["content"].replace("**", "\0"), old, unit, page)
        return _finding(old.place, "", Edit(*role.span(), words.replace("\0", r"\*\*")))
    words = split_claim(role["content"])[0]
    if parts := _ENDS_IN_A_SUM.fullmatch(words):
        formula = replace(old, role="formula", text=parts[2], before=old.before + parts[1])
        target, holds = _target_for(formula, unit, f"{scope} {parts[1]}")
        if holds:
            kept = _as_prose(parts[1], old, unit, page) + _formula(parts[2], target)
            return _finding(old.place, f"{parts[1]} …", Edit(*role.span(), kept))
    return _finding(old.place, old.text, Edit(*role.span(), _as_prose(words, old, unit, page)))


def _formula(text: str, target: str) -> str:
    return f"{{formula}}`{text} <{target}>`" if target else f"{{formula}}`{text}`"


def _freed(claim: Claim, unit: Unit, page: Page, scope: str, is_excused: bool) -> Iterator[Finding]:
    """A formula that may have leaned on its rule's scope, or on an exception."""
    text = page.saved[claim.place.path]
    role = ROLE.match(text, text.rindex("{formula}", 0, claim.start))
    assert role
    target, holds = _target_for(claim, unit, scope)
    words = split_claim(role["content"])[0]
    if not holds and (is_excused or not target):
        prose = f"**{_as_prose(words, replace(claim, role=SAYS), unit, page)}**"
        yield _finding(claim.place, claim.text, Edit(*role.span(), prose))
    elif target != claim.target:
        yield _finding(claim.place, "", Edit(*role.span(), _formula(words, target)))


def _without_scope(old: Claim, unit: Unit, page: Page) -> Finding:
    """Readers saw it as a line of its own, and still do."""
    source = Source(old.place.path, page.saved[old.place.path])
    start, end = source.start_of(old.place.line), source.start_of(old.place.line + 1)
    margin, newline = source.text[start:end].partition(f":{WHEN}:")[0], _newline_of(source.text)
    words = _as_prose(old.text, old, unit, page)
    paragraph = f"{margin}When: {words}.{newline}{margin.rstrip()}{newline}"
    return _finding(old.place, "", Edit(start, end, ""), Edit(old.start, old.start, paragraph))


def _newline_of(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _made_private(name: str, rule: Rule, page: Page) -> Iterator[Edit]:
    uses = re.compile(rf"(?<![\w.]){name}(?=\(| *= *lambda)")
    for code in rule.code:
        source = Source(code.place.path, page.saved[code.place.path])
        start = source.start_of(code.place.line)
        end = source.start_of(code.place.line + code.text.count("\n") + 1)
        for use in uses.finditer(source.text, start, end):
            yield Edit(use.start(), use.start(), "_")


def _raised_to_wording(page: Page) -> Finding:
    text = page.saved[page.path]
    front, newline, line = read_front_matter(text).text, _newline_of(text), f"checks: {WORDING}"
    edit = Edit(0, 0, newline.join(["---", line, "---", "", ""]))
    if stated := re.search(r"(?m)^checks:.*\S", front):
        edit = Edit(*stated.span(), line)
    elif front:
        end = front.rindex("\n") + 1
        edit = Edit(end, end, line + newline)
    return _finding(Place(page.path, 1), "", edit)


def unmarked_as_flavor(page: Page) -> Iterator[Finding]:
    """For a page that was raised from `marked`, where numbers and dice names were let be."""
    unmarked = [(each.place, each.words) for each in page.findings if each.words]
    unmarked += [(e.place, e.text) for unit in page.units for e in unit.claims if e.role == DICE]
    for place, words in set(unmarked):
        source = Source(place.path, page.saved[place.path])
        pattern = rf"{_NO_PROSE}|(?P<it>(?<![\w+-])(?<!\d[.,/]){re.escape(words)}(?![\w%]|[.,/]\d))"
        for found in re.finditer(pattern, plain(source.line(place.line))):
            start, end = (source.start_of(place.line) + each for each in found.span())
            if found["it"]:
                yield _finding(place, "", Edit(start, end, f"{{flavor}}`{source.text[start:end]}`"))


def _target_for(claim: Claim, unit: Unit, scope: str) -> tuple[str, bool]:
    """A target under which a formula holds. Failing that, the one that its scope names, if any."""
    found: tuple[str, bool] = Child(_try_targets, claim, unit, scope).result
    return found


def _try_targets(claim: Claim, unit: Unit, words: str) -> tuple[str, bool]:
    house = house_modules(replace(unit, claims=[claim]))
    scope = Scope(claim.game or unit.game, unit.game_files.load(), house)
    named = list(_targets_named(claim, f" {key(words)} ", scope.vocabulary()))
    for target in [claim.target, *named]:
        try:
            judge_formula(replace(claim, target=target), scope)
        except Exception:
            continue
        return target, True
    is_of_a_function = claim.target and not scope.vocabulary().member(claim.target)
    return claim.target if is_of_a_function else next(iter(named), ""), False


def _targets_named(claim: Claim, words: str, vocabulary: Vocabulary) -> Iterator[str]:
    """The functions of its label that some words name, then its result with what they name."""
    label = labels.label_before(claim.before, vocabulary)
    results = [term for term in (label.terms if label else ()) if isinstance(term, Result)]
    for result in [Result(claim.target)] if claim.target else results[:1]:
        for name in result.also:
            if name in vocabulary.rules and f" {name.partition('_')[0]} " in words:
                yield name
        choices: list[list[ast.keyword]] = []
        for declared in vocabulary.inputs.values() if vocabulary.scene else ():
            is_named = any(f" {key(each)} " in words for each in [*declared.words, declared.name])
            values = [v for v in declared.values if isinstance(v, bool) and is_named]
            for value in declared.values:
                spellings = declared.phrases.get(value, [value] if isinstance(value, str) else [])
                values += [value] * any(f" {key(each)} " in words for each in spellings)
            if is_named and not values and declared.name not in (EDITION, *names_of(result)):
                return  # A number's range is more than a target can hold.
            if values and declared.path in defaults_in(vocabulary.scene):
                choices.append([ast.keyword(declared.name, ast.Constant(v)) for v in values[::-1]])
        for held in product(*choices) if choices else ():
            yield ast.unparse(ast.Call(ast.Name(result.name), [], list(held)))
