"""The `rules-ref` command. Each module imports what it needs late, so that an answer is quick."""
