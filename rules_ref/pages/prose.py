"""Running text: its claims, and the numbers that nothing checks."""

import re

from markdown_it.token import Token

from rules_ref.pages import numerals
from rules_ref.pages.context import Context
from rules_ref.pages.findings import nearest
from rules_ref.pages.markup import CLAIM_ROLES, DICE, FLAVOR_ROLE, split_claim
from rules_ref.pages.model import Claim
from rules_ref.pages.typography import plain

OUR_ROLES = (*CLAIM_ROLES, FLAVOR_ROLE)
#: Roles whose content is a name, not words for the reader, unless it is `words <name>`.
NAMING_ROLES = ("ref", "doc", "download", "octicon", "numref", "any")

#: Words that make the number beside them a rule's number, whatever the author marks it as.
GAME_WORD = (
    r"AC|AV|DV|Armor Class|(?:Attack|Defense) Value|bonus|modifier|penalty|skill|rank|rating"
    r"|Brawn|Agility|Willpower|Power|Dexterity|natural|rolls?|rolled|needs?"
)
RULE_NUMBER = re.compile(
    rf"\b(?:{GAME_WORD})(?: (?:is|of|an?))? [+-]?\d|\d (?:{GAME_WORD})\b|(?<!\w)[+-]\d|\d%", re.I
)
PERCENT = re.compile(r"[ \u00a0\u202f]?(?:%|percent)")


def read_inline(tokens: list[Token], line: int, at: Context) -> None:
    before = ""
    in_autolink = False
    for token in tokens:
        if token.type in ("softbreak", "hardbreak"):
            line += 1
        elif token.type in ("link_open", "link_close"):
            in_autolink = token.type == "link_open" and token.markup == "autolink"
            read_words(str(token.attrs.get("title", "")), line, at)
        elif token.type == "myst_role":
            line = read_role(token, before, line, at)
        elif token.type == "html_inline":
            read_html(token.content, line, at)
            line += token.content.count("\n")
        elif token.type == "image":
            read_words(f"{token.content} {token.attrs.get('title', '')}", line, at)
        elif token.type == "code_inline":
            if "`" in token.content and token.content in at.source.line(line):
                at.source.find(re.escape(token.content), line)  # A quoted role is not the role.
            if at.page.strict and re.fullmatch(r"[^<]+<[\w.]+.*>", token.content):
                at.report(line, "no role checks this; put {n} or {formula} right before the `")
            else:
                read_words(token.content, line, at)
        elif token.type == "text" and not in_autolink:
            read_text(token.content, line, at)
        if token.type == "text":
            before = token.content


def read_text(text: str, line: int, at: Context) -> None:
    if stray := re.search(rf"\{{\s*({'|'.join(OUR_ROLES)})\s*\}}", text):
        at.report(line, f"{stray[0]} is not a role as typed; write {{{stray[1]}}}`text <target>`")
    else:
        read_words(text, line, at)


def read_words(text: str, line: int, at: Context) -> None:
    """Words that the reader sees and that carry no markup."""
    if not at.page.strict:
        return
    for name in numerals.DICE.findall(text):
        at.unit_for(line).claims.append(Claim(at.place(line), DICE, name))
    for number in numerals.unmarked(plain(text), spelled=at.in_rule or bool(at.example)):
        other = "or reword it" if at.in_rule else f"or {{flavor}}`{number}` if no rule uses it"
        at.report(
            line, f"nothing checks the number {number}; write {{n}}`{number} <target>`, {other}"
        )


def read_role(token: Token, before: str, line: int, at: Context) -> int:
    """Read a role, and give the line that it ends on."""
    name = token.meta["name"]
    # A role may wrap, and in a quote or a table the saved text has marks that the parser removed.
    content = r"[\s>]+".join(re.escape(word) for word in token.content.split())
    content = content.replace(r"\|", r"\\?\|")
    match = at.source.find(rf"\{{{re.escape(name)}\}}`+(\s*{content}\s*)`", line)
    if not match:
        at.report(line, f"cannot place this {{{name}}} role; retype it on a line of its own")
        return line
    line = at.source.place_of(match.start()).line
    if name in CLAIM_ROLES:
        saved = re.sub(r"[\r\n][\s>]*", lambda gap: " " * len(gap[0]), match[1])
        text, target = split_claim(saved)[0], split_claim(token.content)[1]
        claim = Claim(at.place(line), name, text, target, match.start(1), at.edition)
        at.unit_for(line).claims.append(claim)
        lead = plain(at.source.text[max(match.start() - 2, 0) : match.start()])
        if re.fullmatch(r"[\s(]?[+-]", lead) or PERCENT.match(at.source.text, match.end()):
            at.report(line, "a sign or a percent sign is part of the number; move it into the role")
    elif name == FLAVOR_ROLE:
        read_flavor(token.content, before, line, at)
    elif suggestion := nearest(name, OUR_ROLES):
        at.report(line, f"there is no role named {name}{suggestion}")
    elif name not in NAMING_ROLES or "<" in token.content:
        read_words(split_claim(token.content)[0], line, at)
    return at.source.place_of(match.end() - 1).line


def read_flavor(text: str, before: str, line: int, at: Context) -> None:
    at.page.flavor += 1
    lead = " ".join(plain(before).split()[-3:])
    phrase = f"{lead} {plain(text)}"
    reads_as_rule = any(found.end() > len(lead) + 1 for found in RULE_NUMBER.finditer(phrase))
    if at.in_rule or reads_as_rule:
        at.report(
            line,
            f"a number that a rule uses or gives is never flavor; write {{n}}`{text} <target>`",
        )


def read_html(html: str, line: int, at: Context) -> None:
    for comment in re.findall(r"<!--(.*?)-->", html, re.DOTALL):
        read_comment(comment, line, at)
    rest = re.sub(r"<!--.*?-->", "", html, flags=re.DOTALL).strip()
    if "<" not in rest and ">>>" not in rest:
        read_text(rest, line, at)
    else:
        at.report(
            line,
            f"raw HTML cannot be checked: {rest.splitlines()[0][:40]}; use Markdown, write \\< to"
            " show the sign itself, or put a blank line after a comment",
        )


def read_comment(comment: str, line: int, at: Context) -> None:
    if order := re.search(r"^\s*(skip:|invisible-code-block|clear-namespace)", comment, re.M):
        name = order[1].rstrip(":")
        at.report(line, f"'{name}' comments are refused: every example is shown and run; remove it")
