"""Judging what a sentence says against a value from the rules. Each kind of claim is a module."""
