"""Print this tree's tables. `impact` runs this at other revisions, so keep its keys."""

import json
import sys

from rules_ref.calculators.model import calculator_for
from rules_ref.calculators.tabulate import tabulate
from rules_ref.locations import GAMES

json.dump({game: tabulate(calculator_for(game)) for game in GAMES}, sys.stdout)
