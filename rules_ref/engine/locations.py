"""Where the handbook and its Sphinx settings are: inside a wheel, or beside a checkout's code."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
HOME = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
HANDBOOK = HOME / "handbook"
CONF = HOME / "conf"

#: The file that marks a folder as a built site, and lists what the build put there.
SITE_MARKER = ".rules-ref-site"
