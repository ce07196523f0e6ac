"""The tutorial works as it is written, and the manual's links and keys are real."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from grader.assignment.spec import Section

SCRIPTS = Path(sys.executable).parent
# Keys that the reader fills in, and no author writes.
DERIVED_KEYS = {"origin", "overrides", "variable", "own"}


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page)


def shown_lines(block):
    """The lines of an example's output that are the same whatever cases are drawn."""
    varying = ("Yours", "Expected", "...")
    return [line for line in block.splitlines() if not line.strip().startswith(varying)]


def decide_the_first_group(folder):
    from playwright.sync_api import sync_playwright

    command = [SCRIPTS / "grader", "mark", "results"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+/", server.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page()
                page.goto(address)
                page.keyboard.press("g")
                page.get_by_text("gradient: 2 students").wait_for()
                page.wait_for_load_state()
                page.keyboard.type("7cDivide by the number of rows.\n")
                page.get_by_text("descend: 1 student").wait_for()
        finally:
            server.send_signal(signal.SIGINT)


@pytest.mark.skipif(sys.platform != "linux", reason="the tutorial's class is graded confined")
def test_the_tutorial_leads_to_the_gradebook_that_it_shows(root, tmp_path):
    tutorial = (root / "docs" / "tutorial.md").read_text("utf-8")
    folder = shutil.copytree(root / "examples" / "tutorial", tmp_path / "tutorial")
    printed = ""
    for command in "".join(blocks(tutorial, "sh")).splitlines():
        done = subprocess.run(
            ["bash", "-c", command],
            cwd=folder,
            env={**os.environ, "PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"},
            capture_output=True,
            text=True,
        )
        # The tutorial runs pytest on a wrong answer.
        assert done.returncode == (1 if "pytest" in command else 0), done.stdout + done.stderr
        printed += done.stdout
    for line in shown_lines("".join(blocks(tutorial, "text"))):
        assert line in printed

    if not shutil.which("chromium"):
        pytest.skip("the step in the browser needs Chromium")
    decide_the_first_group(folder)
    (rows,) = blocks(tutorial, "csv")
    assert (folder / "results" / "gradebook.csv").read_text("utf-8").endswith(rows)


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
