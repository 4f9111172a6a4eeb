"""Print this tree's tables. `impact` runs this at other revisions, so keep its keys."""

import json
import sys

from rules_ref.calculators.tabulate import tabulate_game
from rules_ref.locations import GAMES

json.dump({game: tabulate_game(game) for game in GAMES}, sys.stdout)
