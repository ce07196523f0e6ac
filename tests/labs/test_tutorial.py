"""The tutorial works as it is written."""

import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page)


def shown_lines(block):
    """The lines of an example's output that are the same whatever cases are drawn."""
    varying = ("Yours", "Expected", "...")
    return [line for line in block.splitlines() if not line.strip().startswith(varying)]


def decide_the_first_group(folder, as_in_a_terminal):
    from playwright.sync_api import sync_playwright

    command = [Path(sys.executable).with_name("grader"), "mark", "results"]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, text=True, preexec_fn=as_in_a_terminal
    ) as server:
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
def test_the_tutorial_leads_to_the_gradebook_that_it_shows(
    root, tmp_path, seeded, as_in_a_terminal
):
    tutorial = (root / "docs" / "tutorial.md").read_text("utf-8")
    folder = shutil.copytree(root / "examples" / "tutorial", tmp_path / "tutorial")
    printed = ""
    for command in "".join(blocks(tutorial, "sh")).splitlines():
        done = subprocess.run(
            ["bash", "-c", command],
            cwd=folder,
            env=seeded,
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
    decide_the_first_group(folder, as_in_a_terminal)
    (rows,) = blocks(tutorial, "csv")
    assert (folder / "results" / "gradebook.csv").read_text("utf-8").endswith(rows)
