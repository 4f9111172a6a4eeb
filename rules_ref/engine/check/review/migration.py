"""Reading format 1 of `reviewed.txt`, which kept only fingerprints.

A line had a passage's name, a fingerprint of its words, and one for each thing that it rested on.
Each is worked out again here as it was then.
"""

import hashlib
import inspect
import json
import re
import unicodedata
from dataclasses import replace
from functools import cache, partial
from pathlib import PurePath

from rules_ref.engine.check.events import Judged
from rules_ref.engine.check.review.record import FILE, Entry, Record, refuse
from rules_ref.engine.check.review.rules import rules_of
from rules_ref.engine.loader import load_file, module_name
from rules_ref.engine.parse.book import Book
from rules_ref.engine.parse.passages import Passage
from rules_ref.engine.process import Child
from rules_ref.engine.tabulate.results import OPAQUE, Table, attempt, digest
from rules_ref.engine.tabulate.survey import Rules, survey

_LINE = re.compile(r"(\S*#\S*) ([0-9a-f]{8})((?: [^\s=]+=[0-9a-f]{8})*)")
_PRIME = 2**61 - 1
_MARKS = {
    "paragraph_open": " ¶ ", "heading_open": " # ", "hr": " --- ", "hardbreak": " ↵ ",
    "bullet_list_open": " (list ", "ordered_list_open": " (steps  {0} ", "list_item_open": " • ",
    "bullet_list_close": " ) ", "ordered_list_close": " ) ", "dt_open": " ¶ ", "dd_open": " : ",
    "blockquote_open": " (quote ", "blockquote_close": " ) ", "softbreak": " ", "end": " ) ",
    "tr_open": " ↵ ", "th_open": " | ", "td_open": " | ", "link_open": "[", "link_close": "]({0})",
    "em_open": "*", "em_close": "*", "strong_open": "**", "strong_close": "**",
    "s_open": "~~", "s_close": "~~", "admonition_open": " (box ", "admonition_close": " ) ",
    "text": "{0}", "html": "{0}", "top": "{0} {1}", "tab": "(in {0}) ", "under": "(under {0})",
    "myst_target": " ({0})= ", "footnote_reference_open": " {0} ", "footnote_ref": "[^{0}]",
    "image": "![{0}]({1})", "directive": " ({0} ", "option": " :{0}: {1} ", "entry": " {1} ",
    "role": "{{{1}}}`{3}`", "wrong": "{{{1}}}`{3}`",
}  # fmt: skip


def _words_of(passage: Passage) -> str:
    words = ""
    for kind, texts, _, _ in passage.pieces:
        if kind == "role" and texts[1] in ("n", "formula"):
            words += f"{{{texts[1]}}}<{''.join(texts[2].split())}>"
        elif kind in ("code", "python"):
            words += f" ↵ {re.sub(' (?= )', '·', texts[0].rstrip())} "
        elif kind == "result":
            words += " ".join(["", *re.findall(r"-?\d+|True|False|None", texts[0]), ""])
        else:
            words += _MARKS.get(kind, "").format(*texts)
    words = " ".join(unicodedata.normalize("NFC", words).split())
    return words and digest(f"(of {passage.game}) {words}" if passage.game else words)


@cache
def _number(*texts: str) -> int:
    return int.from_bytes(hashlib.sha256(json.dumps(texts).encode()).digest()) % _PRIME


@cache
def _weights(name: str, *values: str) -> list[int]:
    numbers = [_number(name, value) for value in values]
    return [number * pow(sum(numbers), -1, _PRIME) % _PRIME for number in numbers]


def _mean(table: Table) -> int:
    if isinstance(table, str):
        return _number(table)
    weights = _weights(table[0], *table[1])
    return sum(w * _mean(each) for w, each in zip(weights, table[1].values(), strict=True)) % _PRIME


def _results(rules: Rules) -> dict[str, str]:
    """Less the functions that nothing calls, which must not be run to find out."""
    tables = {key: t for each in survey(rules).values() for key, t in each.tables.items()}
    found = {key: digest(str(_mean(t))) for key, t in tables.items() if OPAQUE not in str(t)}
    modules = {name: game.rules for name, game in rules.game_files.load().items()}
    for owner, module in (modules | {module_name(e): load_file(e) for e in rules.house}).items():
        for name, member in vars(module).items():
            key = f"{owner}.{name}"
            if isinstance(member, str):
                found[key] = digest(member)
            elif not callable(member) and (
                name.isupper() or isinstance(member, tuple | list | dict)
            ):
                found[key] = digest(str(_mean(attempt(partial(vars(module).get, name))[1])))
            elif name in rules.called and inspect.isroutine(member):
                found.setdefault(key, digest(" ".join(inspect.getsource(member).split())))
            if isinstance(member, PurePath):  # It was spelled in full, so it differs in each clone.
                found.pop(key, None)
    return found


def migrated(
    book: Book, text: str, now: dict[Passage, Entry], verdicts: dict[Passage, list[Judged]]
) -> Record:
    """`now` has what would be recorded of each passage today."""
    lines = []
    for number, line in enumerate(text.splitlines(), 1):
        if match := _LINE.fullmatch(" ".join(line.split())):
            lines.append((match[1], match[2], dict(each.split("=") for each in match[3].split())))
        elif line.strip():
            raise refuse(book.root / FILE, number, line)
    rules = rules_of(book)
    asked = {name for some in verdicts.values() for each in some for name in each.asks}
    called = {*rules.called, *(name.rpartition(".")[2] for name in asked)}
    results = Child(_results, rules._replace(called=tuple(called))).result
    free = {passage: _words_of(passage) for passage in now}
    entries = [now[passage] for passage, words in free.items() if not words]
    named = {(passage.name, words) for passage, words in free.items()}
    for name, words, rests_on in sorted(lines, key=lambda line: line[:2] not in named):
        same = [each for each in free if free[each] == words]
        if not same:
            entries.append(Entry(name))
            continue
        passage = min(same, key=lambda each: each.name != name)
        del free[passage]
        entry, own = replace(now[passage], name=name), verdicts[passage]
        current = results | {"rolls": entry.rolls or rests_on.get("rolls")}
        is_known = all(each.right and each.key[:1] != ("formula",) for each in own)
        values = [each.value for each in own if each.value and each.key]
        if any(current.get(key, then) != then for key, then in rests_on.items()):
            entry.under = {}
        elif values and is_known and rests_on.get("claims") != digest(*values):
            entry.frame = ""
        entries.append(entry)
    return Record(entries=entries)
