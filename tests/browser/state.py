"""A calculator's state, run in an empty page with no form and no site."""

import json
from functools import cache
from pathlib import Path

from rules_ref.engine.loader import BUNDLED
from rules_ref.engine.sphinxext.scripts import joined
from rules_ref.engine.tabulate.form import form_for

GAMES = BUNDLED.load()
TAPS = Path(__file__).with_name("taps.js").read_text(encoding="utf-8")


@cache
def data_of(name):
    return json.dumps(form_for(GAMES[name]), default=sorted)


def run_state(browser, name, function, *arguments, **modules):
    """What a function of taps.js gives. `modules` stand in for the scripts of their names."""
    with browser.new_page() as page:
        page.add_script_tag(content=joined("taps.js", taps=TAPS, **modules))
        call = f"([data, ...rest]) => JSON.stringify({function}(JSON.parse(data), ...rest))"
        return json.loads(page.evaluate(call, [data_of(name), *arguments]))
