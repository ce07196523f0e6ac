"""The manual's links and keys are real."""

import re

from markdown_it import MarkdownIt

from grader.assignment.spec import Section

# Keys that the reader fills in, and no author writes.
DERIVED_KEYS = {"origin", "overrides", "variable", "own"}


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    titles = [tokens[at + 1].content for at, t in enumerate(tokens) if t.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    for block in MarkdownIt().enable("table").parse(page.read_text("utf-8")):
        for token in block.children or []:
            if target := token.attrGet("href") or token.attrGet("src"):
                yield target


def test_every_link_resolves_and_everything_in_docs_is_linked(root):
    broken, reached = [], set()
    for page in [root / "README.md", root / "CHANGELOG.md", *(root / "docs").glob("*.md")]:
        for link in links(page):
            if "://" in link:
                continue
            path, _, anchor = link.partition("#")
            target = (page.parent / path if path else page).resolve()
            reached.add(target)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []
    assert set((root / "docs").resolve().iterdir()) - reached == set()


def test_the_reference_names_every_key_of_the_yaml(root):
    keys = {key for section in Section.__subclasses__() for key in section.__struct_fields__}
    text = "".join((root / "docs" / name).read_text("utf-8") for name in ("yaml.md", "class.md"))
    named = set(re.findall(r"[`{ ](\w+)[`:]", text))
    assert "prompt" in keys
    assert keys - DERIVED_KEYS - named == set()
