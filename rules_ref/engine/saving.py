"""Writing a user's files so that neither a crash nor another command loses any of them."""

import hashlib
import os
import shutil
import tempfile
from contextlib import AbstractContextManager
from pathlib import Path


def replace_content(file: Path, content: bytes) -> None:
    """Leave the old content or the new, whole. A symbolic link and the file's mode are kept."""
    real = file.resolve()
    new = real.with_name(f".rules-ref-{os.getpid()}")
    try:
        with new.open("wb") as stream:
            if real.exists():
                shutil.copymode(real, new)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        new.replace(real)
    finally:
        new.unlink(missing_ok=True)


def locked(path: Path) -> AbstractContextManager[object]:
    """Waits until no other command is changing a file or a folder. Nothing is left beside it."""
    from filelock import FileLock  # Slow to import.

    name = hashlib.sha256(bytes(path.resolve())).hexdigest()[:16]
    return FileLock(Path(tempfile.gettempdir(), f"rules-ref-{name}.lock"), mode=0o666)
