"""How long a saved page takes to show in `rules-ref serve`."""

import json
import re
import subprocess
import time
from pathlib import Path
from urllib.request import urlopen

LOOK_SECONDS = 0.01
PATIENCE_SECONDS = 600


def fetch(address: str) -> str:
    with urlopen(address, timeout=PATIENCE_SECONDS) as response:
        return str(response.read().decode())


def wait_until_idle(site: str) -> None:
    for _ in range(PATIENCE_SECONDS * 10):
        time.sleep(0.1)
        state = json.loads(fetch(f"{site}_preview/state"))
        if state["items"].count("<li>") > state["items"].count("waits for review"):
            raise SystemExit(f"the preview has findings: {state['items']}")
        if not state["busy"]:
            return
    raise SystemExit("the preview never finished")


def time_save(page: Path, address: str) -> float:
    """From adding a sentence, which moves every line, until the server sends the page with it."""
    text = re.sub(r"(?m)^# .*", r"\g<0>\n\nFreshly saved.", page.read_text("utf-8"), count=1)
    started = time.perf_counter()
    page.write_text(text, encoding="utf-8")
    while "Freshly saved." not in fetch(address):
        if time.perf_counter() - started > PATIENCE_SECONDS:
            raise SystemExit(f"{page} never showed")
        time.sleep(LOOK_SECONDS)
    return time.perf_counter() - started


def time_saves(rules_ref: list[str], book: Path, names: list[Path]) -> dict[Path, float]:
    """Save each of these pages once."""
    command = [*rules_ref, "serve", str(book), "--port", "0"]
    seconds = {}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            site = server.stdout.readline().split()[1]
            for name in names:
                wait_until_idle(site)
                seconds[name] = time_save(book / name, site + name.with_suffix(".html").as_posix())
        finally:
            server.terminate()
    return seconds
