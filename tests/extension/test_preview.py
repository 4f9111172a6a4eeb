"""Sphinx started directly, twice over the same output, as `make serve` does."""

import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress

import pytest

from rules_ref import zerospace

SPHINX = "-q", "-c", "conf", "pages", "out"
RANGE = zerospace.BLAST_RANGE


@pytest.fixture
def book(checkout):
    page = f"# A\n\n{{n}}`{RANGE} <zerospace.BLAST_RANGE>`\n\n```{{odds}} zerospace-lookup\n```\n"
    checkout.write("pages/index.md", page)
    return checkout


def lengthen_range(book):
    book.change("rules_ref/zerospace/values.py", f"RANGE = {RANGE}", f"RANGE = {RANGE + 1}")


def test_a_change_to_the_code_is_seen_and_its_warning_is_never_forgotten(book):
    assert book.python("-m", "sphinx", "-W", *SPHINX).returncode == 0
    assert "worker.js" not in book.read("out/index.html")
    lengthen_range(book)
    for _ in range(2):
        done = book.python("-m", "sphinx", "-W", *SPHINX)
        assert done.returncode == 1
        assert "pages/index.md:3: WARNING: the text says" in done.stderr
        assert "claim-failed" in book.read("out/index.html")


@pytest.mark.parametrize(
    ("name", "content", "finding"),
    [
        ("rules_ref/zerospace/rolls.py", "def (", "rolls.py:1: this is not valid Python"),
        ("pages/index.md", "# A\n\n```python\n", "index.md:3: this block is never closed"),
    ],
)
def test_a_page_that_cannot_be_rebuilt_shows_no_stale_number(book, name, content, finding):
    book.python("-m", "sphinx", *SPHINX)
    assert "Cannot miss" in book.read("out/index.html")
    book.write(name, content)
    book.python("-m", "sphinx", *SPHINX)
    assert "Cannot miss" not in book.read("out/index.html")
    assert finding in book.read("out/index.html")


def wait_for(address, words):
    for _ in range(300):
        with suppress(OSError), urllib.request.urlopen(address, timeout=5) as page:
            if words in page.read().decode():
                return True
        time.sleep(0.2)
    return False


def test_the_server_keeps_running_and_marks_the_finding(book):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-B", "-m", "sphinx_autobuild", *SPHINX, "--watch", "rules_ref"]
    with subprocess.Popen([*command, "--port", str(port)], cwd=book.path) as server:
        try:
            assert wait_for(f"http://127.0.0.1:{port}/", "Cannot miss")
            time.sleep(1)  # The watcher starts after the server.
            lengthen_range(book)
            assert wait_for(f"http://127.0.0.1:{port}/", f"BLAST_RANGE is {RANGE + 1}")
        finally:
            server.terminate()
