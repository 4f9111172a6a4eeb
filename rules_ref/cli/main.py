"""Reading the command line, and turning errors into messages."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from rules_ref.errors import RulesError

#: Each command is a module here, with `add_arguments(parser)` and `run(options)`.
COMMANDS = {
    "check": "check pages or folders against the rules",
    "update": "rewrite stale results in place",
    "build": "check, then build the site",
    "impact": "how the rules' results differ from a git revision",
    "swn": "answer one Stars Without Number attack",
    "zerospace": "answer one ZeroSpace attack",
}


def run(arguments: Sequence[str]) -> int:
    if list(arguments) == ["--version"]:
        from importlib.metadata import version

        print(f"rules-ref {version('rules-ref')}")
        return 0
    parser = argparse.ArgumentParser(
        prog="rules-ref", epilog="Exit status: 0 all is well, 1 findings, 2 bad usage or input."
    )
    parser.add_argument("--version", action="store_true", help="show the version")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        if name in arguments[:1]:
            import_module(f"rules_ref.cli.{name}").add_arguments(command)
    options = parser.parse_args(arguments)
    status: int = import_module(f"rules_ref.cli.{options.command}").run(options)
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    gc.set_threshold(100_000)  # Most of what a command makes lives until it exits.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (RulesError, OSError) as error:
        print(f"rules-ref: {error}", file=sys.stderr)
    except Exception as error:  # Most likely from half-edited rules code.
        from rules_ref.checking.failures import explain_with_origin

        print(f"rules-ref: {explain_with_origin(error, {}, ())}", file=sys.stderr)
    return 2
