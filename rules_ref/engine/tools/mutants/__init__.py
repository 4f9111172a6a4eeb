"""Proof that a book's checks would catch a fault: `rules-ref mutants`."""
