"""Running what a page claims against the rules, and bringing stale results up to date."""
