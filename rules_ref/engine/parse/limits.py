"""Limits far above real use. Past one, the checker refuses at once."""

PAGE_BYTES = 10_000_000
#: The Markdown parser's time grows as the square of a paragraph's length.
BLOCK_CHARACTERS = 50_000
NESTING = 30
#: The Markdown parser drops, in silence, whatever lists and quotes hold at this depth.
MARKDOWN_NESTING = 20
INCLUDES = 200
CLAIM_CHARACTERS = 500
#: For a formula or a property, and for each stage under it.
CASES = 1_000_000
#: In one table of results: a calculator's stage, or one that review fingerprints.
TABLE_CASES = 200_000
