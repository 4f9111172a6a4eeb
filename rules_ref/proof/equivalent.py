"""The mutants that change no result, each with its reason. One that is caught or gone fails."""

EQUIVALENT: dict[str, str] = {}
