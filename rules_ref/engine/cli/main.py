"""Reading the command line, and turning errors into messages.

Imports are late, so that a game's command loads little but its rules.
"""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from rules_ref.errors import RulesError

#: Each command is a module here, with `add_arguments(parser)` and `run(options)`.
_COMMANDS = {
    "init": "write a small book with a game of its own",
    "check": "check pages or folders against the rules",
    "update": "rewrite stale results in place",
    "review": "show the passages that wait to be reread, and accept them",
    "build": "check, then build the site",
    "serve": "preview on this computer, checking each page as it is saved",
    "mutants": "prove that a change to any checked number or any rule would be caught",
    "impact": "how the rules' results differ from a git revision",
}
_REMEMBERING = ("check", "update", "review", "build", "serve")
_RUNS_PYTHON = "Checking a book runs its Python, so check only books that you trust."


def _run(arguments: Sequence[str], *, may_restart: bool) -> int:
    if list(arguments) == ["--version"]:
        from importlib.metadata import version

        print(f"rules-ref {version('rules-ref')}")
        return 0
    if arguments and arguments[0] not in _COMMANDS and not arguments[0].startswith("-"):
        from rules_ref.engine.cli import answer

        game = answer.game_named(arguments[0])
        if game:
            return answer.run(game, list(arguments[1:]))
    from rules_ref.engine.cli import relaunch

    if may_restart:
        relaunch.with_fixed_hash_seed()
    parser = argparse.ArgumentParser(
        prog="rules-ref",
        description=_RUNS_PYTHON,
        epilog="A book's own game has a command too: rules-ref NAME, in the book's folder."
        " Exit status: 0 all is well, 1 findings, 2 bad usage or input.",
    )
    parser.add_argument("--version", action="store_true", help="show the version")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose in _COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        command.epilog = None if name == "init" else _RUNS_PYTHON
        if name in _REMEMBERING:
            command.add_argument(
                "--no-cache", action="store_true", help="remember and reuse nothing"
            )
        if name in arguments[:1]:
            import_module(f"rules_ref.engine.cli.{name}").add_arguments(command)
    from rules_ref.engine.loader import BUNDLED_NAMES

    for name in BUNDLED_NAMES:  # Listed without loading them, since their rules may be broken.
        commands.add_parser(name, help="answer one roll of this game")
    options = parser.parse_args(arguments)
    if may_restart:
        relaunch.with_the_books_checkout(options)
    from rules_ref.engine import store

    # CI is set in a workflow, whose verdict must rest on its own work.
    with store.using(not vars(options).get("no_cache", True) and not os.environ.get("CI")):
        return int(import_module(f"rules_ref.engine.cli.{options.command}").run(options))


def _prepare_output() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if os.environ.get("GITHUB_ACTIONS") == "true":
        from rules_ref.engine.check.github import InertOutput

        sys.stdout = InertOutput(sys.stdout)
        sys.stderr = InertOutput(sys.stderr)


def main(arguments: Sequence[str] | None = None) -> int:
    """The `rules-ref` command. Given `arguments`, it stays in this process."""
    gc.set_threshold(1_000_000)  # Most of what a command makes lives until it exits.
    _prepare_output()
    try:
        return _run(sys.argv[1:] if arguments is None else arguments, may_restart=arguments is None)
    except KeyboardInterrupt:
        print("rules-ref: stopped by Ctrl-C; no page or site is left half written", file=sys.stderr)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except RulesError as error:
        print(f"rules-ref: {error}", file=sys.stderr)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"rules-ref: {where}{error.strerror or error}", file=sys.stderr)
    except Exception as error:  # Most likely from half-edited rules code.
        from rules_ref.engine.check.failures import explain_with_origin

        print(f"rules-ref: {explain_with_origin(error)}", file=sys.stderr)
    finally:
        if arguments is None:
            gc.freeze()  # So Python need not sift through it all on its way out.
    return 2
