"""What Jekyll, GitBook and Obsidian add to Markdown, read in a book that was written for them.

Lines are neither added nor removed, so that every message still names the right one.
"""

import re
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from rules_ref.engine.parse.front_matter import Settings

CODE = r"^[ >]*(?P<fence>```+|~~~+)(?![{`])(?s:.*?)^[ >]*(?P=fence)|`[^`\n]+`"
TEMPLATE = re.compile(
    rf"{CODE}"
    r"|(?P<contents>^(?:1\.|[-*]) .*\n *\{:\s*toc\s*\})"
    r"|(?P<attributes>\{:[^{}\n]*\}|(?<= )\{#[\w-]+\} *$)"
    r"|\{%-?\s*(?P<tag>\w+)(?P<arguments>[^%\n]*?)-?%\}"
    r"|\{\{-?\s*(?P<value>[^{}\n]*?)\s*-?\}\}",
    re.MULTILINE,
)
WIKI_LINK = re.compile(r"(!?)\[\[([^][|`\n]+?)(?:\\?\|([^][`\n]*))?\]\](?![(\[])")
CALLOUT = re.compile(r"\[!([\w-]+)\][+-]? *(.*)")
PICTURE = re.compile(r"\.(png|jpe?g|gif|svg|webp|avif|bmp)$", re.IGNORECASE)
EMOJI = re.compile(r":[a-z+][\w+-]*:")


def other_tools_markup(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("link", "wiki_link", wiki_link)
    markdown.core.ruler.before("inline", "callouts", title_callouts)
    markdown.core.ruler.push("defined_footnotes", note_footnotes)
    markdown.core.ruler.push("emoji", show_emoji)


def without_templates(text: str, settings: Settings) -> str:
    """The page less Liquid's tags and kramdown's attributes, and with what words they hold."""

    def replacement(found: re.Match[str]) -> str:
        if found["contents"]:
            return "\n"
        if found["attributes"]:
            anchor = re.search(r"#([\w-]+)", found[0])
            return f'<a id="{anchor[1]}"></a>' if anchor else ""
        if found["tag"]:
            return tag_as_markdown(found)
        if found["value"]:
            return value_as_markdown(found, settings)
        return found[0]

    return TEMPLATE.sub(replacement, text)


def tag_as_markdown(tag: re.Match[str]) -> str:
    if tag["tag"] in ("link", "post_url"):
        return "/" + quote(tag["arguments"].strip())
    if tag["tag"].startswith("include"):
        return tag[0]  # Shown, as GitHub shows it, so that its absence is not missed.
    titles = re.findall(r'\b(?:title|caption)="([^"]+)"', tag["arguments"])
    addresses = re.findall(r'\b(?:url|src)="(http[^"]+)"', tag["arguments"])
    return " ".join([f"**{title}**" for title in titles] + addresses)


def value_as_markdown(value: re.Match[str], settings: Settings) -> str:
    name = value["value"]
    address = re.fullmatch(r"""["'](.*)["']\s*\|\s*(\w+_url|prepend: *site\.\w+)""", name)
    if address:
        return quote(address[1], safe="/#%")
    if name in ("site.baseurl", "site.url", "site.github.url"):
        return ""
    if name.startswith("page."):
        return " ".join(str(settings.get(name.removeprefix("page."), value[0])).split())
    return value[0]


def wiki_link(state: StateInline, silent: bool) -> bool:
    """`[[Page#Heading|words]]`, and `![[picture.png]]`."""
    link = WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not link:
        return False
    state.pos = link.end()
    if silent:
        return True
    embeds, target, label = link.groups()
    page, _, heading = target.strip().partition("#")
    if embeds and PICTURE.search(page):
        state.push("image", "img", 0).attrs["src"] = quote(page)
        return True
    address = quote(page)
    if heading and not heading.startswith("^"):
        address += "#" + quote(heading.rpartition("#")[2])
    state.push("link_open", "a", 1).attrs["href"] = address
    state.push("text", "", 0).content = label or target.lstrip("#").replace("#", " › ")
    state.push("link_close", "a", -1)
    return True


def title_callouts(state: StateCore) -> None:
    """`> [!example] Words` is a quotation under a bold title. GitHub's five alerts are MyST's."""
    for quotation, text in zip(state.tokens, state.tokens[2:], strict=False):
        callout = CALLOUT.match(text.content)
        if callout and quotation.type == "blockquote_open" and text.type == "inline":
            title = callout[2].strip("* ") or callout[1].capitalize()
            rest = text.content[callout.end() :]
            text.content = f"**{title}**  {rest}".rstrip()


def note_footnotes(state: StateCore) -> None:
    defined = state.env.setdefault("defined_footnotes", set())
    for token in state.tokens:
        if token.type == "footnote_reference_open":
            defined.add(token.meta["label"])


def show_emoji(state: StateCore) -> None:
    for token in state.tokens:
        for child in token.children or []:
            if child.type == "text" and EMOJI.search(child.content):
                from emoji import emojize  # Slow to load, and seldom needed.

                child.content = emojize(child.content, language="alias")
