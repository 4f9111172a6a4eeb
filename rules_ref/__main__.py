# ruff: noqa: PTH109, PTH120 (pathlib would slow every game's command.)
import os
import sys

from rules_ref.engine.cli.main import main

# `python -m` looks in the working folder first, where a rules.py would hide another book's.
if sys.path[0] == os.getcwd() != os.path.dirname(os.path.dirname(__file__)):
    del sys.path[0]

raise SystemExit(main())
