"""The one error type."""


class RulesError(ValueError):
    """Input that cannot be used. The message names the term, the value and what is allowed."""
