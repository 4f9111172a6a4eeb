"""The exact grammar of statements and formulas, and how they are judged."""
