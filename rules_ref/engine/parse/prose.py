"""Running text: its claims with the words beside them, and what stands outside any claim."""

import re
from dataclasses import replace

from markdown_it.token import Token

from rules_ref.engine.parse import numerals, withdrawn
from rules_ref.engine.parse.context import Context
from rules_ref.engine.parse.findings import nearest
from rules_ref.engine.parse.markup import (
    CLAIM_END,
    CLAIM_ROLES,
    CLAIM_START,
    DICE,
    FLAVOR_ROLE,
    split_claim,
)
from rules_ref.engine.parse.model import Claim
from rules_ref.engine.parse.typography import plain

_OUR_ROLES = (*CLAIM_ROLES, FLAVOR_ROLE)
#: Roles whose content is a name, not words for the reader, unless it is `words <name>`.
_NAMING_ROLES = ("ref", "doc", "download", "octicon", "numref", "any")
#: How much of the text on each side a claim keeps.
_BEFORE, _AFTER = 1000, 80

#: After braces, this tells a mistyped role from a placeholder such as "roll {n} dice".
_QUOTE_MARK = r"\s`|(?<=\s\})`|\s?['\"´‘’“”]"
_PERCENT = re.compile(r"[ \u00a0\u202f]?(?:%|percent)")
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)


def _shown(token: Token) -> str:
    """What a reader sees of a token. A claim is set between marks."""
    if token.type in ("text", "code_inline"):
        return token.content
    if token.type == "myst_role" and token.meta["name"] in CLAIM_ROLES:
        return CLAIM_START + split_claim(token.content)[0] + CLAIM_END
    if token.type == "myst_role":
        return split_claim(token.content)[0]
    if token.type in ("softbreak", "hardbreak", "html_inline"):
        return " "
    return ""


def visible(tokens: list[Token]) -> str:
    return "".join(map(_shown, tokens)).replace(CLAIM_START, "").replace(CLAIM_END, "").strip()


def read_inline(tokens: list[Token], line: int, at: Context) -> None:
    """Read one paragraph, title or cell. In an example, it goes on from the story so far."""
    story = at.cursor.story if at.example else ""
    text, end = story + "".join(map(_shown, tokens)), len(story)
    is_an_address = False
    for token in tokens:
        start, end = end, end + len(_shown(token))
        if token.type in ("softbreak", "hardbreak"):
            line += 1
        elif token.type == "myst_role":
            around = text[max(start - _BEFORE, 0) : start], text[end : end + _AFTER]
            line = _read_role(token, around, line, at)
        elif token.type == "html_inline":
            read_html(token.content, line, at)
            line += token.content.count("\n")
        elif token.type == "code_inline":
            _read_code(token.content, line, at)
        elif token.type in ("link_open", "link_close", "image"):
            is_an_address = token.type == "link_open" and bool(token.markup)
            read_words(f"{token.content} {token.attrs.get('title', '')}", line, at)
        elif token.type == "text" and not is_an_address:
            _read_text(token.content, line, at)
    at.cursor.story = f"{text[-_BEFORE:].rstrip('.')}. "


def read_words(text: str, line: int, at: Context) -> None:
    """Report the numbers in some unmarked text, and have its dice names judged."""
    if not at.page.strict:
        return
    spans = numerals.unmarked_spans(text, in_rule=at.in_rule, in_example=bool(at.example))
    for start, end in spans:
        number = plain(text[start:end])
        advice = f"write {{n}}`{number} <target>`, or {{flavor}}`{number}` if no rule uses it"
        at.report(line, f"nothing checks the number {number}; {advice}", number)
    for name in numerals.DICE.findall(text):
        at.unit_for(line).claims.append(Claim(at.place(line), DICE, name))


def _read_code(text: str, line: int, at: Context) -> None:
    if "`" in text:
        at.source.find(text, line)  # A quoted role is not the role.
    if at.page.strict and re.fullmatch(r"[^<]+<[\w.]+.*>", text):
        at.report(line, "no role checks this; put {n} or {formula} right before the `")
    else:
        read_words(text, line, at)


def _read_role(token: Token, around: tuple[str, str], line: int, at: Context) -> int:
    """`around` is the text before it and after it. Gives the line that it ends on."""
    name, (words, target) = token.meta["name"], split_claim(token.content)
    role = at.source.find_role(name, token.content, line)
    if not role:
        at.report(line, f"cannot place this {{{name}}} role; retype it on a line of its own")
        return line
    line = at.source.place_of(role.start()).line
    # As saved, with spaces for the marks of a wrapped line, so that an edit's position holds.
    saved = re.sub(r"[\r\n][\s>]*", lambda gap: " " * len(gap[0]), role["content"])
    claim = Claim(at.place(line), name, split_claim(saved)[0], target, role.start("content"))
    claim = replace(claim, before=around[0], after=around[1])
    if name in CLAIM_ROLES:
        at.unit_for(line).claims.append(at.placed(claim))
        lead = plain(at.source.text[max(role.start() - 2, 0) : role.start()])
        if re.fullmatch(r"[\s(]?[+-]", lead) or _PERCENT.match(at.source.text, role.end()):
            at.report(line, "a sign or a percent sign is part of the number; move it into the role")
    elif name == FLAVOR_ROLE:
        at.page.flavor += 1
    elif name in withdrawn.ROLES:
        withdrawn.report(replace(claim, start=role.start()), at)
    elif (suggestion := nearest(name, _OUR_ROLES)) and (target or not at.page.lenient):
        at.report(line, f"there is no role named {name}{suggestion}")
    elif target or name not in _NAMING_ROLES:
        read_words(words, line, at)
    return at.source.place_of(role.end() - 1).line


def _read_text(text: str, line: int, at: Context) -> None:
    stray = re.search(rf"\{{\s*({'|'.join(_OUR_ROLES)})\s*\}}", text)
    if stray and at.page.lenient:
        stray = re.search(rf"{stray.re.pattern}(?={_QUOTE_MARK})", at.source.line(line))
    if stray:
        at.report(line, f"{stray[0]} is not a role as typed; write {{{stray[1]}}}`text <target>`")
    else:
        read_words(text, line, at)


def read_html(html: str, line: int, at: Context) -> None:
    if at.page.lenient:
        return
    for comment in re.findall(r"<!--(.*?)-->", html, re.DOTALL):
        read_comment(comment, line, at)
    rest = re.sub(r"<!--.*?-->", "", html, flags=re.DOTALL)
    rest = _LINE_BREAK.sub(" ", rest).strip()
    if "<" in rest or ">>>" in rest:
        at.report(
            line,
            f"raw HTML cannot be checked: {rest.splitlines()[0][:40]}; use Markdown, write \\< to"
            " show the sign itself, or put a blank line after a comment",
        )
    elif rest:
        read_inline([Token("text", "", 0, content=rest)], line, at)


def read_comment(comment: str, line: int, at: Context) -> None:
    order = re.search(r"^[\s-]*(skip:|invisible-code-block|clear-namespace)", comment, re.M)
    if order:
        name = order[1].rstrip(":")
        at.report(line, f"'{name}' comments are refused: every example is shown and run; remove it")
