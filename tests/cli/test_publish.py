"""Whatever goes wrong, and whenever, the folder holds the old site or the new one."""

import errno
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from itertools import count
from pathlib import Path

import pytest

from rules_ref import RulesError
from rules_ref.engine.cli.publish import _refuse_to_overwrite, earlier_files, publish

OLD = {"index.html": "old", "gone/deep/page.html": "old", "_static/a.css": "old"}
NEW = {"index.html": "new", "fresh/page.html": "new", "_static/a.css": "new"}
SITE = Path("out/site")
FORK = multiprocessing.get_context("fork")


def built(folder, files):
    shutil.rmtree("built", ignore_errors=True)
    for name, text in files.items():
        folder.write(f"built/{name}", text)
    return Path("built")


def contents(out):
    return {each.relative_to(out): each.is_file() and each.read_text() for each in out.rglob("*")}


def full_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def ctrl_c():
    signal.raise_signal(signal.SIGINT)


def fail_at(patch, step, fault, needing=("copyfile", "rename", "replace", "mkdir")):
    """Make the nth call that needs the disk go wrong. Returns a count of the calls."""
    calls = count()

    def failing(real):
        def call(*arguments, **options):
            if next(calls) == step:
                fault()
            return real(*arguments, **options)

        return call

    for name in needing:
        owner = shutil if name == "copyfile" else Path
        patch.setattr(owner, name, failing(getattr(owner, name)))
    return calls


def start_with(folder, files):
    """A site with a file of its owner's."""
    shutil.rmtree("out", ignore_errors=True)
    publish(built(folder, files), SITE)
    folder.write(SITE / "CNAME", "mine")
    return contents(SITE)


@pytest.mark.parametrize("fault", [full_disk, ctrl_c])
def test_a_fault_at_any_step_leaves_one_whole_site(folder, monkeypatch, fault):
    new = start_with(folder, NEW)
    for step in count():
        expected = start_with(folder, OLD)
        source = built(folder, NEW)
        with monkeypatch.context() as patch:
            calls = fail_at(patch, step, fault)
            try:
                publish(source, SITE)
                expected = new
            except (RulesError, OSError) as error:
                assert "No space left on device" in str(error)
            except KeyboardInterrupt:
                pass
        assert (contents(SITE), list(SITE.parent.iterdir())) == (expected, [SITE]), step
        if next(calls) <= step:
            break
    assert step > 10


@pytest.mark.slow
def test_a_kill_at_any_step_leaves_no_half_and_the_next_build_loses_nothing(folder, monkeypatch):
    def build():
        fail_at(monkeypatch, step, partial(signal.raise_signal, signal.SIGKILL))
        publish(source, SITE)

    new = start_with(folder, NEW)
    left = []
    for step in count():  # noqa: B007
        old = start_with(folder, OLD)
        source = built(folder, NEW)
        building = FORK.Process(target=build)
        building.start()
        building.join()
        left.append(contents(SITE))
        publish(source, SITE)
        assert (contents(SITE), list(SITE.parent.iterdir())) == (new, [SITE])
        if building.exitcode == 0:
            break
    assert left == [old] * (step - 1) + [{}, new]  # Between two renames there is no folder.


def test_two_builds_at_once_take_turns(folder, monkeypatch):
    def build(source):
        fail_at(monkeypatch, 1, partial(time.sleep, 0.05), needing=["copyfile"])
        publish(source, SITE)

    wholes = [start_with(folder, files) for files in (OLD, NEW)]
    sources = [built(folder, OLD).rename("first"), built(folder, NEW).rename("second")]
    builds = [FORK.Process(target=build, args=[source]) for source in sources]
    for each in builds:
        each.start()
    for each in builds:
        each.join()
    assert [each.exitcode for each in builds] == [0, 0]
    assert contents(SITE) in wholes


def test_the_shells_own_folder_stays_where_it_is_and_survives_a_full_disk(folder, monkeypatch):
    new, old = start_with(folder, NEW), start_with(folder, OLD)
    source = built(folder, NEW).resolve()
    monkeypatch.chdir(SITE)
    with monkeypatch.context() as patch, pytest.raises(RulesError, match="No space left"):
        fail_at(patch, 2, full_disk, needing=["copyfile"])
        publish(source, Path())
    assert contents(Path()) == old
    publish(source, Path())
    assert contents(Path()) == new


def test_the_folder_keeps_its_mode_and_its_owners_nojekyll(folder):
    out = Path("site")
    out.mkdir()
    out.chmod(0o770)
    publish(built(folder, OLD), out)
    folder.change("site/.rules-ref-site", '".nojekyll", ', "")
    folder.write("site/.nojekyll", "mine")
    publish(built(folder, NEW), out)
    assert (out.stat().st_mode & 0o777, folder.read("site/.nojekyll")) == (0o770, "mine")


def test_a_page_or_a_folder_can_be_renamed_by_letter_case_alone(folder):
    publish(built(folder, {"Gear.html": "old", "Rules/a.html": "old"}), Path("site"))
    for new, old in [("gear.html", "Gear.html"), ("rules", "Rules")]:
        if not Path("site", new).exists():  # A link finds the old name, as macOS and Windows do.
            Path("site", new).symlink_to(old)
    earlier = earlier_files(Path("site"))
    _refuse_to_overwrite([Path("site/gear.html"), Path("site/rules/a.html")], earlier)
    with pytest.raises(RulesError, match="is not from a build"):
        _refuse_to_overwrite([folder.write("site/mine.html", "mine")], earlier)


def test_a_folder_that_is_emptied_is_made_anew(folder):
    """Where case is ignored, it would else keep its old spelling, and break links on a host."""
    publish(built(folder, {"rules/a.html": "old"}), Path("site"))
    Path("site/rules").chmod(0o700)
    publish(built(folder, {"rules/b.html": "new"}), Path("site"))
    assert Path("site/rules").stat().st_mode == Path("built/rules").stat().st_mode


@pytest.mark.slow
@pytest.mark.parametrize("lost", [False, True])
def test_ctrl_c_during_the_check_gets_a_plain_message_and_leaves_the_site(folder, lost):
    """Python can lose a Ctrl-C during an import. Then only the checking process knows of it."""
    publish(built(folder, OLD), Path("site"))
    before = contents(Path("site"))
    os.mkfifo("started")
    example = (
        ">>> import multiprocessing, time\n"
        ">>> print(multiprocessing.parent_process().pid, file=open('started', 'w')); time.sleep(60)"
    )
    folder.write("pages/index.md", f"# A\n\n```python\n{example}\n```\n")
    command = [sys.executable, "-m", "rules_ref", "build", "pages", "--out", "site"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, start_new_session=True, preexec_fn=heed
    ) as build:
        checking = int(folder.read("started"))
        os.kill(checking if lost else -build.pid, signal.SIGINT)
        said = build.stderr.read()
    assert said.splitlines()[-1].startswith(b"rules-ref: stopped by Ctrl-C")
    assert b"Process " not in said  # As multiprocessing heads a traceback.
    assert (build.returncode, contents(Path("site"))) == (130, before)


@pytest.mark.slow
def test_no_room_to_build_in_gets_a_plain_message(folder):
    pytest.importorskip("resource")
    folder.write("pages/index.md", "# A\n\n```python\n>>> 1\n1\n```\n")
    script = (
        "import resource, sys; from rules_ref.engine.cli.main import main;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000));"
        "sys.exit(main(['build', 'pages', '--out', 'site']))"
    )
    done = folder.python("-c", script)
    assert done.returncode == 2
    assert done.stderr.endswith(": File too large; site is as it was\n")
    assert not Path("site").exists()
