"""What a student wrote beside the code, and the part of it that answers each question.

Answers are found by headings that the student can see, so copying or deleting a cell is harmless.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from grader.assignment.spec import Question

PLACEHOLDER = "Write your answer here."

_HEADING = re.compile(r" {0,3}(?:(#{1,6})\s*|<h([1-6])[^>]*>|\*\*(?=question))(.*)", re.I)
_FENCE = re.compile(r" {0,3}(```|~~~)")
# A student's own heading inside an answer, which does not end it.
_OWN_HEADING = re.compile(r"\b(answer|proof|solution|step|case|claim|lemma|conclusion)\b")
_POINTS = re.compile(r"[\d ]+ points?\b ?")
_BOLD_LEVEL = 7


class Block(Struct, frozen=True, omit_defaults=True):
    """A piece of a file, to be shown in order. None of it can be trusted.

    An image's ``text`` is base64. One with a ``name`` is what the Markdown block before it calls
    ``attachment:NAME``. A script's comments are Markdown.
    """

    kind: Literal["markdown", "code", "output", "image"]
    text: str
    file: str = ""
    media_type: str = ""
    name: str = ""
    in_script: bool = False


class Writing(Struct, frozen=True):
    """The blocks of all of a student's notebooks, scripts and notes, and each PDF by its path."""

    blocks: list[Block] = []
    documents: dict[str, bytes] = {}


class _Stretch(NamedTuple):
    """A block, or the part of one from a heading to the next. Without a heading, no ``level``."""

    block: Block
    level: int = 0
    title: str = ""
    begins_block: bool = True


def heading(question: str) -> str:
    """The Markdown line under which a starter asks this question."""
    return f"## Question: {question}"


def script_blocks(text: str, file: str) -> list[Block]:
    """Split a script into its code, and the comments and strings that stand at the margin."""
    blocks = []
    parts = re.split(r"""(?ms)^((?:#[^\n]*\n?\s*)+|r?(?:\"{3}.*?\"{3}|'{3}.*?'{3}))""", text)
    for position, part in enumerate(parts):
        is_prose = position % 2 == 1
        if is_prose and part.startswith("#"):
            part = re.sub(r"(?m)^[ \t]*# ?", "", part)
        elif is_prose:
            part = part.removeprefix("r")[3:-3]
        if part.strip():
            kind: Literal["markdown", "code"] = "markdown" if is_prose else "code"
            blocks.append(Block(kind, part.strip("\n"), file, in_script=True))
    return blocks


def find_answers(
    writing: Writing, questions: Mapping[str, Question], starter: Iterable[str] = ()
) -> dict[str, list[Block]]:
    """Return each question's answer without its heading and prompt. The unanswered are absent.

    ``starter`` has the code cells that students begin with.
    """
    given = {tuple(cell.split()) for cell in starter}
    found: dict[str, list[Block]] = {name: [] for name in questions}
    seen = set()
    for _, blocks in groupby(writing.blocks, key=lambda block: block.file):
        for name, stretches in _sections(list(_stretches(blocks)), questions):
            answer = _own_words(stretches, questions[name].prompt)
            # A notebook and its export, or a copied cell, hold the same answer twice.
            words = name, _words(" ".join(b.text for b in answer if b.kind == "markdown"))
            if answer and not (words[1] and words in seen):
                seen.add(words)
                found[name] += answer
    return {name: answer for name, answer in found.items() if not _is_untouched(answer, given)}


def _is_untouched(answer: list[Block], given: set[tuple[str, ...]]) -> bool:
    """Running the starter's cells answers nothing, unless they draw the figure that is marked."""
    return all(
        block.kind == "output" or (block.kind == "code" and tuple(block.text.split()) in given)
        for block in answer
    )


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def _stretches(blocks: Iterable[Block]) -> Iterator[_Stretch]:
    for block in blocks:
        if block.kind != "markdown":
            yield _Stretch(block)
            continue
        stretch, lines, is_fenced = _Stretch(block), list[str](), False
        for line in block.text.strip("\n").split("\n"):
            if _FENCE.match(line):
                is_fenced = not is_fenced
            level, title = (0, "") if is_fenced else _title(line, block)
            if level:
                if lines:
                    yield stretch._replace(block=replace(block, text="\n".join(lines)))
                stretch, lines = _Stretch(block, level, title, begins_block=not lines), []
            lines.append(line)
        yield stretch._replace(block=replace(block, text="\n".join(lines)))


def _title(line: str, block: Block) -> tuple[int, str]:
    """The level and words of a heading. In a comment, "Question: NAME" needs no marks."""
    if found := _HEADING.match(line):
        level = len(found[1]) if found[1] else int(found[2] or _BOLD_LEVEL)
        return level, _words(re.sub(r"</?\w+>", "", found[3]))
    if block.in_script and line.casefold().startswith("question"):
        return _BOLD_LEVEL, _words(line)
    return 0, ""


def _sections(
    stretches: list[_Stretch], questions: Iterable[str]
) -> Iterator[tuple[str, list[_Stretch]]]:
    """Yield each question's heading in one file, with the stretches that belong to it."""
    starts = _question_headings(stretches, questions)
    for start, name in starts.items():
        end = start + 1
        while (
            end < len(stretches)
            and end not in starts
            and not _ends(stretches[start], stretches[end])
        ):
            end += 1
        yield name, stretches[start:end]


def _question_headings(stretches: list[_Stretch], questions: Iterable[str]) -> dict[int, str]:
    """A heading of the bare name, such as "Proof", counts only if none says "Question" too."""
    titles = {
        position: stretch.title for position, stretch in enumerate(stretches) if stretch.level
    }
    starts: dict[int, str] = {}
    # The longest first, so that "Question: proof 2" is not taken for the question "proof".
    for name in sorted(questions, key=len, reverse=True):
        words = re.escape(_words(name))
        for pattern in rf"\bquestion (?:\d+ )*{words}\b", rf"^(?:\d+ )*{words}(?: [\d ]+points?)?$":
            found = [
                p for p, title in titles.items() if p not in starts and re.search(pattern, title)
            ]
            if found:
                starts.update(dict.fromkeys(found, name))
                break
    return dict(sorted(starts.items()))


def _ends(question: _Stretch, stretch: _Stretch) -> bool:
    if stretch.block.in_script and stretch.block.kind == "code":
        return True
    is_next_section = stretch.begins_block and 0 < stretch.level <= question.level
    return is_next_section and not _OWN_HEADING.search(stretch.title)


def _own_words(stretches: list[_Stretch], prompt: str) -> list[Block]:
    """Leave out what the starter already held: heading, points, prompt and placeholder."""
    answer: list[Block] = []
    unseen = _words(prompt)
    for stretch in stretches:
        block = stretch.block
        if block.kind == "markdown":
            lines = block.text.split("\n")
            if stretch is stretches[0]:
                del lines[0]
            lines = [line for line in lines if _words(line) != _words(PLACEHOLDER)]
            if not answer:
                lines, unseen = _after_prompt(lines, unseen)
            block = replace(block, text="\n".join(lines).strip("\n"))
        if not block.text.strip():
            continue
        if answer and not stretch.begins_block:
            block = replace(block, text=f"{answer.pop().text}\n\n{block.text}")
        answer.append(block)
    return answer


def _after_prompt(lines: list[str], unseen: str) -> tuple[list[str], str]:
    """Drop the opening lines that go on with the prompt, and return what is left of both."""
    for position, line in enumerate(lines):
        words = _words(line)
        if points := _POINTS.match(words):
            words = words[points.end() :]
        # A line of symbols alone, such as $$, is the answer's once the prompt is over.
        is_symbols = bool(line.strip()) and not _words(line)
        closes_formula = "".join(lines[:position]).count("$$") % 2 == 1
        if not unseen.startswith(words) or (is_symbols and not unseen and not closes_formula):
            return lines[position:], unseen
        unseen = unseen.removeprefix(words).lstrip()
    return [], unseen
