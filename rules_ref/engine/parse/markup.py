"""The names and shapes of the markup, shared by the checker and the Sphinx extension."""

import re

from rules_ref.engine.parse.typography import slug, tidy

#: The roles that assert something, and the one that says that there is nothing to assert.
CLAIM_ROLES = ("n", "formula", "wrong")
FLAVOR_ROLE = "flavor"
#: Unmarked text that is judged all the same: a name such as d20.
DICE = "dice"

#: In the text beside a claim, these stand around any other claim.
CLAIM_START, CLAIM_END = "\u27e6", "\u27e7"

#: How much of a page is held, from least to most.
LEVELS = MARKED, NUMBERS, WORDING = "marked", "numbers", "wording"

#: The folder whose pages are for designers, and state no rules.
MANUAL = "designers"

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
CODE_DIRECTIVES = ("code-block", "code", "sourcecode", "doctest")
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


def spellings_in(heading: str) -> list[str]:
    """A glossary heading such as "hit points (HP)" defines both."""
    return [tidy(each) for each in re.split(r"[(),]", heading) if each.strip()]


def has_prompt(text: str) -> bool:
    return bool(re.search(r"^\s*>>>", text, re.MULTILINE))
