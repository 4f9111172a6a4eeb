"""What a book's pages ask of its rules."""

import re

from rules_ref.engine.check.house import files_used_by
from rules_ref.engine.check.review.record import FILE
from rules_ref.engine.parse.book import Book, is_about, looks_like_a_page
from rules_ref.engine.parse.passages import Passage
from rules_ref.engine.parse.privacy import why_private
from rules_ref.engine.tabulate.survey import Rules


def rules_of(book: Book) -> Rules:
    games = list(book.games)
    if book.game_files.is_bundled:
        games = [game for game in games if any(is_about(page, game) for page in book.all_pages)]
    units = [unit for page in book.all_pages for unit in page.units]
    house = sorted({file for unit in units for file in files_used_by(unit).values()})
    files = [
        file
        for file in book.files
        if not (
            looks_like_a_page(file) or re.fullmatch(rf"{FILE}|(conftest|test_.*)\.py", file.name)
        )
        and (file.is_symlink() or not why_private(file, book.root))
    ]
    called: set[str] = set()
    for unit in units:
        text = re.sub("#.*", "", unit.python)
        own = re.findall(r"def (\w+)", text)
        called.update(
            name for dot, name in re.findall(r"(\.?)(\w+)\(", text) if dot or name not in own
        )
        targets = [claim.target for claim in unit.claims if claim.role == "formula"]
        called.update(each.rpartition(".")[2] for each in targets + [e.target for e in unit.tables])
    code = {*files, *book.game_files.modules}
    sources = [file.read_text("utf-8", "replace") for file in code if file.suffix == ".py"]
    called &= set(re.findall(r"def (\w+)", "\n".join(sources)))
    parts = (tuple(games), tuple(house), tuple(files), tuple(sorted(called)))
    return Rules(book.root, book.game_files, *parts)


def names_in(passage: Passage) -> set[str]:
    """The words of its Python and its targets."""
    texts = [each[0] for each in passage.texts_of("python")]
    texts += [each[2] for each in passage.texts_of("role")]
    texts += [each[1] for each in passage.texts_of("directive")]
    return set(re.findall(r"\w+", " ".join(texts)))
