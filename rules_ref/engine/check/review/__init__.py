"""Review: someone vouches for what no program can prove, and is asked again if it may be false."""

from rules_ref.engine.check.review.questions import review_findings, start_fingerprinting

__all__ = ["review_findings", "start_fingerprinting"]
