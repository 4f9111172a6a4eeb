"""Under GitHub Actions: findings as annotations and in the job summary, and nothing else obeyed."""

import io
import os
import re
from html import escape
from pathlib import Path
from typing import TextIO

from rules_ref.engine.parse.findings import Finding, shown

#: GitHub drops a step's whole summary if it passes 1 MiB.
_SUMMARY_BYTES = 1_000_000


def inert(text: str) -> str:
    """The runner obeys `::` at the start of a line, and `##[` anywhere in one."""
    text = re.sub(r"(^|[\r\n])([^\w:\r\n]*)::", r"\1\2: :", text)
    return text.replace("##[", "## [")


class InertOutput(io.TextIOWrapper):
    """An output stream on which an author's text stays text."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__(stream.buffer, "utf-8", "backslashreplace", line_buffering=True)

    def write(self, text: str) -> int:
        return super().write(inert(text))

    def annotate(self, finding: Finding) -> None:
        escapes = {ord(mark): f"%{ord(mark):02X}" for mark in "%\r\n"}
        path = shown(finding.place.path).translate({**escapes, ord(":"): "%3A", ord(","): "%2C"})
        message = finding.message.translate(escapes)
        super().write(f"::error file={path},line={finding.place.line}::{message}\n")


def add_to_summary(findings: list[Finding]) -> None:
    """Only ten annotations show for a step, so the job's summary lists them all."""
    name = os.environ.get("GITHUB_STEP_SUMMARY")
    if not name or not findings:
        return
    with Path(name).open("ab") as summary:
        summary.write(b"\n## Findings\n\n<pre>\n")
        for count, finding in enumerate(findings):
            line = f"{escape(str(finding))}\n".encode(errors="backslashreplace")
            if summary.tell() + len(line) > _SUMMARY_BYTES:
                summary.write(f"The other {len(findings) - count} are in the log.\n".encode())
                break
            summary.write(line)
        summary.write(b"</pre>\n")
