"""The blocks, links and headings of a page of Markdown."""

import re
from dataclasses import dataclass
from pathlib import Path

from harness import ROOT

FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    place: str
    language: str
    text: str
    # The sentence before it, if that ends in a colon.
    lead: str


@dataclass
class Page:
    path: Path

    @property
    def name(self):
        return self.path.relative_to(ROOT).as_posix()

    @property
    def text(self):
        return self.path.read_text(encoding="utf-8")

    def blocks(self):
        text = self.text
        for block in FENCED.finditer(text):
            before = text[: block.start()]
            sentence = re.split(r"\n\n|\.\s", before.rstrip())[-1]
            lead = " ".join(sentence.split()) if sentence.endswith(":") else ""
            yield Block(f"{self.name}:{before.count('\n') + 1}", block[1], block[2], lead)

    def links(self):
        """Those within the repository, as a file and an anchor, which may be empty."""
        prose = re.sub(r"(`+).+?\1", "", FENCED.sub("", self.text))
        for target in re.findall(r"\]\(([^)\s]+)\)", prose):
            if "://" not in target:
                file, _, anchor = target.partition("#")
                yield (self.path.parent / file).resolve() if file else self.path, anchor

    def anchors(self):
        """As GitHub makes them of the headings."""
        headings = re.findall(r"^#+ (.+)", FENCED.sub("", self.text), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def pages():
    patterns = "*.md", "docs/**/*.md", "examples/**/*.md", "editors/*.md", "editors/*/*.md"
    return [Page(path) for pattern in patterns for path in sorted(ROOT.glob(pattern))]
