"""The calculators and odds figures: tables of what the rules give, for a page to look up."""
