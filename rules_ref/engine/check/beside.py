"""Names that sweeps.py and aims.py import."""

from rules_ref.engine.check.expressions import attributes_of, source_of, things_in
from rules_ref.engine.check.labels import check_formula_label as hold_formula

__all__ = ["attributes_of", "hold_formula", "source_of", "things_in"]
