"""Proof that the checks catch faults, and that they are quick. For the checkout; not shipped."""
