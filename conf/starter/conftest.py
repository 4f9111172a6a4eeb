"""Lets `pytest` run the pages, with a test for each example."""

from pathlib import Path

from rules_ref.testing import BookSybil

pytest_collect_file = BookSybil(Path(__file__).parent).pytest()
