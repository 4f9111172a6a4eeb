"""Running text: its claims with the words beside them, and what stands outside any claim."""

import re
from dataclasses import replace

from markdown_it.token import Token

from rules_ref.engine.parse import numerals, unchecked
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


def shown(token: Token) -> str:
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
    return "".join(map(shown, tokens)).replace(CLAIM_START, "").replace(CLAIM_END, "").strip()


class _Paragraph:
    """The reading of one run of text."""

    def __init__(self, tokens: list[Token], line: int, at: Context) -> None:
        self.at, self.line = at, line
        story = ""
        if at.example:
            story = at.cursor.story
        self.text = story + "".join(map(shown, tokens))
        self.position = len(story)
        self.link = ""
        for token in tokens:
            self.read(token)
            self.position += len(shown(token))
        at.cursor.story = f"{self.text[-_BEFORE:].rstrip('.')}. "

    def claim_at(self, role: str, text: str, start: int, end: int) -> Claim:
        at = self.at
        return Claim(
            at.place(self.line),
            role,
            text,
            edition=at.edition,
            before=self.text[max(start - _BEFORE, 0) : start],
            after=self.text[end : end + _AFTER],
            headings=at.headings,
        )

    def read(self, token: Token) -> None:
        at = self.at
        if token.type in ("softbreak", "hardbreak"):
            self.line += 1
        elif token.type == "link_close":
            self.link = ""
        elif token.type == "link_open":
            self.link = token.markup or "link"
            read_words(str(token.attrs.get("title", "")), self.line, at)
        elif token.type == "myst_role":
            self.read_role(token)
        elif token.type == "html_inline":
            read_html(token.content, self.line, at)
            self.line += token.content.count("\n")
        elif token.type == "image":
            read_words(f"{token.content} {token.attrs.get('title', '')}", self.line, at)
        elif token.type == "code_inline":
            self.read_code(token.content)
        elif token.type == "text" and self.link in ("", "link"):  # Not a bare address.
            self.read_text(token.content)

    def read_text(self, text: str) -> None:
        if not _refuse_stray_role(text, self.line, self.at):
            self.read_words(text)

    def read_words(self, text: str) -> None:
        if not self.at.page.strict:
            return
        _refuse_numbers(text, self.line, self.at)
        for name in numerals.DICE.finditer(text):
            start, end = self.position + name.start(), self.position + name.end()
            self.at.unit_for(self.line).claims.append(self.claim_at(DICE, name[0], start, end))

    def read_code(self, text: str) -> None:
        at = self.at
        if "`" in text:
            at.source.find(text, self.line)  # A quoted role is not the role.
        if at.page.strict and re.fullmatch(r"[^<]+<[\w.]+.*>", text):
            at.report(self.line, "no role checks this; put {n} or {formula} right before the `")
        else:
            self.read_words(text)

    def read_role(self, token: Token) -> None:
        at, name = self.at, token.meta["name"]
        match = at.source.find_role(name, token.content, self.line)
        if not match:
            at.report(
                self.line, f"cannot place this {{{name}}} role; retype it on a line of its own"
            )
            return
        self.line = at.source.place_of(match.start()).line
        if name in CLAIM_ROLES:
            self.read_claim(token, match)
        elif name == FLAVOR_ROLE:
            at.page.flavor += 1
        elif name == unchecked.ROLE:
            unchecked.report(match, at)
        else:
            self.read_other_role(name, token.content)
        self.line = at.source.place_of(match.end() - 1).line

    def read_claim(self, token: Token, match: re.Match[str]) -> None:
        at = self.at
        saved = re.sub(r"[\r\n][\s>]*", lambda gap: " " * len(gap[0]), match["content"])
        end = self.position + len(shown(token))
        claim = self.claim_at(token.meta["name"], split_claim(saved)[0], self.position, end)
        claim = replace(claim, target=split_claim(token.content)[1], start=match.start("content"))
        at.add_claim(claim)
        lead = plain(at.source.text[max(match.start() - 2, 0) : match.start()])
        if re.fullmatch(r"[\s(]?[+-]", lead) or _PERCENT.match(at.source.text, match.end()):
            at.report(
                self.line, "a sign or a percent sign is part of the number; move it into the role"
            )

    def read_other_role(self, name: str, content: str) -> None:
        if self.at.page.lenient and "<" not in content:
            return  # With no target, it is not a claim whose name is misspelled.
        suggestion = nearest(name, _OUR_ROLES)
        if suggestion:
            self.at.report(self.line, f"there is no role named {name}{suggestion}")
        elif name not in _NAMING_ROLES or "<" in content:
            self.read_words(split_claim(content)[0])


def read_inline(tokens: list[Token], line: int, at: Context) -> None:
    _Paragraph(tokens, line, at)


def read_words(text: str, line: int, at: Context) -> None:
    """Words that the reader sees, that carry no markup, and that stand beside nothing."""
    if not at.page.strict:
        return
    _refuse_numbers(text, line, at)
    for name in numerals.DICE.findall(text):
        at.unit_for(line).claims.append(Claim(at.place(line), DICE, name))


def _refuse_numbers(text: str, line: int, at: Context) -> None:
    for start, end in numerals.unmarked_spans(
        text, in_rule=at.in_rule, in_example=bool(at.example)
    ):
        number = plain(text[start:end])
        other = f"or {{flavor}}`{number}` if no rule uses it"
        message = f"nothing checks the number {number}; write {{n}}`{number} <target>`, {other}"
        at.report(line, message, number)


def _refuse_stray_role(text: str, line: int, at: Context) -> bool:
    stray = re.search(rf"\{{\s*({'|'.join(_OUR_ROLES)})\s*\}}", text)
    if stray and at.page.lenient:
        stray = re.search(rf"{stray.re.pattern}(?={_QUOTE_MARK})", at.source.line(line))
    if stray:
        at.report(line, f"{stray[0]} is not a role as typed; write {{{stray[1]}}}`text <target>`")
    return bool(stray)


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
