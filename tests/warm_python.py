"""`python -m MODULE`, without the second that it takes to import Sphinx again for each command.

One process imports the libraries and runs nothing. Each command is a fork of it, with its own
folder, environment, output and exit status.
"""

import gc
import json
import os
import runpy
import signal
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

SECONDS = 300
LIBRARIES = (
    "furo", "myst_parser.sphinx_ext.main", "pytest", "sphinx.ext.autodoc",
    "sphinx_design.extension", "rules_ref.engine.cli.build",
)  # fmt: skip


class WarmPython:
    def __init__(self):
        self.process = subprocess.Popen(
            [sys.executable, "-B", "-P", __file__],
            env={**os.environ, "PYTHONHASHSEED": "0"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def run(self, arguments, folder, environment):
        with tempfile.TemporaryDirectory() as scratch:
            outputs = [Path(scratch, "stdout"), Path(scratch, "stderr")]
            request = json.dumps([arguments, folder, environment, outputs], default=str)
            print(request, file=self.process.stdin, flush=True)
            status = int(self.process.stdout.readline())
            return subprocess.CompletedProcess(arguments, status, *map(Path.read_text, outputs))


def import_libraries():
    from pygments.lexers import get_lexer_by_name
    from sphinx.application import builtin_extensions

    from rules_ref.engine.sphinxext import PARTS

    for name in [
        *LIBRARIES,
        *builtin_extensions,
        *(f"rules_ref.engine.sphinxext.{p}" for p in PARTS),
    ]:
        import_module(name)
    get_lexer_by_name("pycon")
    gc.freeze()


def become(arguments, folder, environment, outputs):
    signal.alarm(SECONDS)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment, PYTHONHASHSEED="0")
    for stream, name in enumerate([os.devnull, *outputs]):
        os.dup2(os.open(name, os.O_RDWR | os.O_CREAT), stream)
    sys.path.insert(0, folder)
    if Path("rules_ref").is_dir():  # A copy of the project runs its own code.
        for name in [name for name in sys.modules if name.partition(".")[0] == "rules_ref"]:
            del sys.modules[name]
    sys.orig_argv = [sys.executable, "-B", *arguments]
    sys.argv = arguments[1:]
    runpy.run_module(arguments[1], run_name="__main__", alter_sys=True)


def main():
    import_libraries()
    for request in sys.stdin:
        command = os.fork()
        if not command:
            return become(*json.loads(request))
        print(os.waitstatus_to_exitcode(os.waitpid(command, 0)[1]), flush=True)


if __name__ == "__main__":
    main()
