"""Obsidian's links and callouts, and GitHub's emoji."""

import re
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

_WIKI_LINK = re.compile(r"(!?)\[\[([^][|`\n]+?)(?:\\?\|([^][`\n]*))?\]\](?![(\[])")
_CALLOUT = re.compile(r"\[!([\w-]+)\][+-]? *(.*)")
_PICTURE = re.compile(r"\.(png|jpe?g|gif|svg|webp|avif|bmp)$", re.IGNORECASE)
_EMOJI = re.compile(r":[a-z+][\w+-]*:")


def syntax_plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("link", "wiki_link", _wiki_link)
    markdown.core.ruler.before("inline", "callouts", _title_callouts)
    markdown.core.ruler.push("emoji", _show_emoji)


def _wiki_link(state: StateInline, silent: bool) -> bool:
    """`[[Page#Heading|words]]`, and `![[picture.png]]`."""
    link = _WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not link:
        return False
    state.pos = link.end()
    if silent:
        return True
    embeds, target, label = link.groups()
    page, _, heading = target.strip().partition("#")
    if embeds and _PICTURE.search(page):
        state.push("image", "img", 0).attrs["src"] = quote(page)
        return True
    address = quote(page)
    if heading:
        address += "#" + quote(heading.rpartition("#")[2])
    opening = state.push("link_open", "a", 1)
    opening.attrs["href"], opening.meta["embeds"] = address, embeds and target
    state.push("text", "", 0).content = label or target.lstrip("#").replace("#", " › ")
    state.push("link_close", "a", -1)
    return True


def _title_callouts(state: StateCore) -> None:
    """`> [!example] Words` is a quotation under a bold title. GitHub's five alerts are MyST's."""
    for quotation, text in zip(state.tokens, state.tokens[2:], strict=False):
        callout = _CALLOUT.match(text.content)
        if callout and quotation.type == "blockquote_open" and text.type == "inline":
            title = callout[2].strip("* ") or callout[1].capitalize()
            rest = text.content[callout.end() :]
            text.content = f"**{title}**  {rest}".rstrip()


def _show_emoji(state: StateCore) -> None:
    for token in state.tokens:
        for child in token.children or []:
            if child.type == "text" and _EMOJI.search(child.content):
                from emoji import emojize  # Slow to load, and seldom needed.

                child.content = emojize(child.content, language="alias")
