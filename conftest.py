"""Puts the handbook under pytest, as the manual says to for any book."""

from pathlib import Path

from rules_ref.testing import BookSybil

pytest_collect_file = BookSybil(Path(__file__).parent / "handbook").pytest()
