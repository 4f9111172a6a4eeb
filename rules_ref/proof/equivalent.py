"""The mutants that change no result, each with its reason. One that is caught or gone fails."""

EQUIVALENT = {
    "return roll.judge(max(roll.dice.totals)).obstacle"
    " => return roll.judge(min(roll.dice.totals)).obstacle": (
        "When no throw succeeds, every throw fails for the same reason."
    ),
    "distance: Count = 0 => distance: Count = 1": "Every attack reaches one meter.",
    "return cast(Sum, self.defense.value) => return cast(None, self.defense.value)": (
        "cast does nothing when the code runs."
    ),
}
