"""`reviewed.txt`: the rules and the words as they were accepted.

Each game comes first, so that a file that is cut short loses passages. Those follow in the book's
order, with two lines between them that no review changes. So git merges the record of two
branches wherever it can merge their pages.
"""

from dataclasses import dataclass, field
from pathlib import Path

from rules_ref.engine.parse.findings import Place
from rules_ref.engine.parse.source import UnreadableFile

FILE = "reviewed.txt"
HEAD = "rules-ref review, format 2"
_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")


@dataclass
class Entry:
    """A passage as it was accepted."""

    name: str
    text: str = ""
    unseen: str = ""
    #: A fingerprint of those two, less links and proved numbers. Empty if it vouches for nothing.
    frame: str = ""
    #: A fingerprint of the rolls in an example's scenes.
    rolls: str = ""
    #: The fingerprint that each of its games had.
    under: dict[str, str] = field(default_factory=dict)


@dataclass
class Accepted:
    """A game's rules as they were accepted."""

    fingerprint: str
    packed: str
    #: The frames of the passages that were accepted with them. Another branch's were not.
    kept: list[str]


@dataclass
class Record:
    games: dict[str, Accepted] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)

    def __str__(self) -> str:
        lines = [HEAD]
        for name, game in sorted(self.games.items()):
            lines += ["", " ".join(["game", name, game.fingerprint, game.packed, *game.kept])]
        for entry in self.entries:
            under = [f"{name}={each}" for name, each in sorted(entry.under.items())]
            lines += ["", f"passage {entry.name}"]
            lines.append(" ".join(["seen", entry.frame or "-", entry.rolls or "-", *under]))
            lines += [f"> {line}" for line in entry.text.split("\n") if line]
            lines += [f"+ {line}" for line in entry.unseen.split("\n") if line]
        return "\n".join([*lines, "", ""])


def refuse(file: Path, number: int, line: str) -> UnreadableFile:
    if line.startswith(_MARKERS):
        message = (
            f"a merge left a conflict here; take either side, as with `git checkout --ours {FILE}`"
        )
    else:
        message = "this is no record of a review; restore the file or delete the line"
    return UnreadableFile(Place(file, number), f"{message}, and run `rules-ref review`")


def read_record(file: Path, text: str) -> Record:
    record = Record()
    for number, line in enumerate(text.replace("\r\n", "\n").split("\n"), 1):
        last = record.entries[-1] if record.entries else None
        match line.split():
            case ["game", name, fingerprint, packed, *kept]:
                is_doubled = name in record.games
                record.games[name] = Accepted(fingerprint, packed, [] if is_doubled else kept)
            case ["passage", name]:
                record.entries.append(Entry(name))
            case ["seen", frame, rolls, *under] if last:
                last.frame, last.rolls = frame.strip("-"), rolls.strip("-")
                last.under = dict(each.partition("=")[::2] for each in under)
            case [">", *_] if last:
                last.text += "\n" * bool(last.text) + line[2:]
            case ["+", *_] if last:
                last.unseen += "\n" * bool(last.unseen) + line[2:]
            case _ if line.strip() not in ("", HEAD):
                raise refuse(file, number, line)
    return record


def without_doubles(entries: list[Entry]) -> list[Entry]:
    """A merge can leave two of a name. Either may hold withdrawn words, so neither vouches."""
    by_name: dict[str, Entry] = {}
    for entry in entries:
        if by_name.setdefault(entry.name, entry) != entry:
            by_name[entry.name].frame = ""
    return list(by_name.values())
