"""`rules-ref serve` as its own process."""

import json
import os
import py_compile
import re
import shutil
import socket
import sys
import threading
import time
from pathlib import Path
from urllib.request import urlopen

import pytest

from rules_ref.engine.tools.preview.server import Handler, Server
from rules_ref.engine.tools.preview.session import Session


def test_it_follows_pages_and_code_and_outlives_broken_code(folder, serving, remembering):
    folder.write(
        "book/house.py", "from pathlib import Path\nLUCK = int(Path('book/luck.csv').read_text())\n"
    )
    folder.write("book/luck.csv", "2")
    folder.write("book/index.md", "# A\n\n{n}`2 <house.LUCK>`\n")
    server = serving("book")
    assert server.findings() == []

    folder.change("book/index.md", "`2 <house.LUCK>`", "`3 <house.LUCK>` \\<b> 5")
    assert len(server.findings()) == 2
    assert "claim-failed" in server.get("")
    assert "&lt;target&gt;" in json.loads(server.get("_preview/state?page=/"))["items"]

    folder.write("book/index.md~", "an editor's backup")
    folder.write("book/luck.csv", "3")
    (left,) = server.findings()
    assert "nothing checks the number 5" in left

    folder.write("book/game.py", "from rules_ref import Game\nGAME = Game(\n")
    assert "book/game.py:2: this is not valid Python" in server.findings()[0]
    assert "This page is not built" in server.get("")

    (folder.path / "book/game.py").unlink()
    assert server.findings() == [left]
    assert server.stop() == 0
    assert {each.name for each in (folder.path / "book").iterdir()} == {
        "house.py", "luck.csv", "index.md", "index.md~",
    }  # fmt: skip


def test_a_change_to_the_packaged_rules_is_seen(checkout, serving, remembering):
    checkout.write("book/index.md", "# A\n\n{n}`1 <swn.EXTRA>`\n\nAll 7 of them.\n")
    server = serving("book", "--checks", "marked")
    assert len(server.findings()) == 1
    checkout.change("rules_ref/swn/__init__.py", "__all__ =", "EXTRA = 1\n__all__ =")
    assert server.findings() == []


def test_a_port_in_use_gets_a_plain_message(folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = folder.run("serve", ".", "--port", str(taken.getsockname()[1]))
    assert done.returncode == 2
    assert done.stderr.endswith("name another with --port\n")


def test_an_address_that_leads_nowhere_gets_the_books_own_page(folder, serving):
    folder.write("book/index.md", "# Our table\n\n```python\n>>> 1\n1\n```\n")
    server = serving("book")
    assert server.findings() == []
    for address in ("gone.html", "deep/down/", "gone"):
        assert "Our table" in server.get(address)
        assert server.code == 404

    folder.write("new/more/page.md", "# Moved in\n")
    (folder.path / "new").rename(folder.path / "book/new")
    server.findings()
    assert "Moved in" in server.get("new/more/page.html")
    assert server.code == 200


def test_a_second_preview_cannot_take_the_port_on_windows(folder):
    script = (
        "import sys, rules_ref.engine.tools.preview.session, http.server; sys.platform = 'win32';"
        "from rules_ref.engine.tools.preview.server import Server;"
        "print(Server.allow_reuse_address)"
    )
    assert folder.python("-c", script).stdout == "False\n"


def test_a_page_is_never_sent_while_it_is_half_written(folder):
    folder.write("old/index.html", "<html>Whole</html>")
    folder.write("new/index.html", "<html>Ha")
    with Server(("127.0.0.1", 0), Handler) as server:
        server.session = Session(folder.path, "numbers", folder.path)
        server.session.sites = [folder.path / "old", folder.path / "new"]
        threading.Thread(target=server.handle_request).start()
        with urlopen(f"http://127.0.0.1:{server.server_port}/") as response:
            assert response.read().startswith(b"<html>Whole</html>")


def claims(server):
    """Wait for the next verdict. Gives what each wrong claim says."""
    return re.findall(r"the text says (\d+)", "".join(server.findings()))


@pytest.fixture
def lucky(folder, serving, remembering):
    """A preview with no finding, of a book whose one claim is in a hidden folder."""
    folder.write("book/house.py", "LUCK = 2\n")
    folder.write("book/index.md", "# A\n\n```{include} .parts/luck.md\n```\n")
    folder.write("book/.parts/luck.md", "Luck is {n}`2 <house.LUCK>`.\n")
    server = serving("book")
    assert server.findings() == []
    return server


def test_an_include_in_a_hidden_folder_is_followed(folder, lucky):
    folder.change("book/.parts/luck.md", "`2", "`3")
    assert claims(lucky) == ["3"]


@pytest.mark.parametrize("swapped", ["book/.parts", "book"])
def test_a_folder_may_be_swapped_for_one_with_the_same_names(folder, lucky, swapped):
    shutil.copytree(swapped, "other")
    next(Path("other").rglob("luck.md")).write_text("Luck is {n}`3 <house.LUCK>`.\n")
    Path(swapped).rename("old")
    Path("other").rename(swapped)
    assert claims(lucky) == ["3"]
    folder.change("book/.parts/luck.md", "`3", "`4")
    assert claims(lucky) == ["4"]


def test_the_books_folder_may_be_away_for_a_while(lucky):
    Path("book").rename("away")
    assert "there is no such file or folder" in lucky.findings()[0]
    Path("away").rename("book")
    assert lucky.findings() == []


def test_a_save_with_the_same_size_and_time_is_seen_despite_bytecode(folder, lucky):
    house = folder.path / "book/house.py"
    py_compile.compile(house)
    before = house.stat()
    house.write_text("LUCK = 3\n")
    os.utime(house, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert claims(lucky) == ["2"]


@pytest.mark.skipif(sys.platform != "linux", reason="others refuse such a name")
def test_a_file_name_that_is_not_utf8_does_not_end_it(folder, lucky):
    folder.write(os.fsdecode(b"book/men\xfa.txt"), "")
    assert lucky.findings() == []
    folder.change("book/.parts/luck.md", "`2", "`3")
    assert claims(lucky) == ["3"]


def test_it_rests_while_no_content_changes_even_if_the_rules_write_files(folder, lucky):
    scribble = "with TemporaryDirectory() as t: Path(t, 'a').write_text(''); os.listdir(t)\n"
    imports = "import os\nfrom pathlib import Path\nfrom tempfile import TemporaryDirectory\n"
    folder.write("book/house.py", f"{imports}{scribble}LUCK = 3\n")
    assert claims(lucky) == ["2"]
    (folder.path / "book/index.md").touch()
    for _ in range(10):
        time.sleep(0.05)
        assert not json.loads(lucky.get("_preview/state"))["busy"]


def test_a_page_is_reloaded_when_its_picture_changes_and_not_for_another_page(folder, serving):
    folder.write("book/index.md", "# A\n\n![A map](map.svg)\n\n```python\n>>> 1\n1\n```\n")
    folder.write("book/map.svg", "<svg>one</svg>")
    folder.write("book/b.md", "# B\n\nWords.\n")
    server = serving("book")

    def version():
        assert server.findings() == []
        return json.loads(server.get("_preview/state?page=/"))["version"]

    first = version()
    folder.change("book/b.md", "Words", "Others")
    assert version() == first
    folder.change("book/map.svg", "one", "two")
    assert version() != first
    assert "two" in server.get("_images/map.svg")
