"""The names and shapes of the markup, shared by the checker and the Sphinx extension."""

import re

from rules_ref.pages.typography import slug

#: A role that asserts something, and `dice`, which stands for an unmarked name such as d20.
CLAIM_ROLES = ("n", "formula", "wrong")
FLAVOR_ROLE = "flavor"
DICE = "dice"

DIRECTIVES = (
    "rule",
    "ruling",
    "rulings",
    "example",
    "facts",
    "odds",
    "calculator",
    "terms",
    "demo",
)

#: Each status that a rule or a note can have, with the words that the reader sees.
STATUSES = {
    "source": "Source",
    "elsewhere": "Elsewhere",
    "corrected": "Corrected",
    "ruling": "Ruling",
    "open": "Open",
    "house": "House rule",
}

PYTHON = ("python", "python3", "py", "py3", "pycon", "python-console")
#: The manual quotes whole pages and changes to files. Its tests run those.
QUOTED = ("markdown", "diff")


def example_name(title: str) -> str:
    """An example's anchor, which is also its name under pytest."""
    return "example-" + slug(title)


def split_claim(content: str) -> tuple[str, str]:
    """`text <target>` as the text and the target, which may be missing."""
    match = re.fullmatch(r"([^<]*)<(.*)>\s*", content, re.DOTALL)
    return (match[1].rstrip(), match[2].strip()) if match else (content, "")


def claim_key(role: str, text: str, target: str) -> tuple[str, ...]:
    return role, " ".join(text.split()), " ".join(target.split())


def has_prompt(text: str) -> bool:
    return bool(re.search(r"^\s*>>>", text, re.MULTILINE))
