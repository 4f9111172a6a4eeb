"""`rules-ref serve` as its own process."""

import json
import socket
import threading
from urllib.request import urlopen

from rules_ref.engine.tools.preview.server import Handler, Server
from rules_ref.engine.tools.preview.session import Session


def test_it_follows_pages_and_code_and_outlives_broken_code(folder, serving):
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


def test_a_change_to_the_packaged_rules_is_seen(checkout, serving):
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
    page = folder.write("out/index.html", "")
    with Server(("127.0.0.1", 0), Handler) as server:
        server.session = Session(folder.path, "numbers", folder.path / "out")
        threading.Thread(target=server.handle_request).start()
        threading.Timer(0.1, page.write_text, ["<html>Whole</html>"]).start()
        with urlopen(f"http://127.0.0.1:{server.server_port}/") as response:
            assert response.read().startswith(b"<html>Whole</html>")
