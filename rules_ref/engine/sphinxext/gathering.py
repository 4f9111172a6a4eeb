"""Earlier names for page_data.py, until their users have switched."""

from rules_ref.engine.sphinxext.page_data import calculator_pages
from rules_ref.engine.sphinxext.page_data import page_data as shares

__all__ = ["calculator_pages", "shares"]
