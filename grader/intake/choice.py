"""Decide which of a student's files is the one to grade."""

from collections.abc import Iterable, Sequence

from grader.intake import names
from grader.intake.limits import Refusal
from grader.intake.modules import Code, Library, absolute_name

_MOST_NAMED = 5


def listing(paths: Iterable[object]) -> str:
    shown = [str(path) for path in paths]
    if len(shown) > _MOST_NAMED:
        shown[_MOST_NAMED:] = [f"{len(shown) - _MOST_NAMED} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


class Chooser:
    """Chooses by what the files define. A name only settles what the content leaves open."""

    def __init__(self, library: Library, file: str, functions: Sequence[str]) -> None:
        self._library = library
        self._module = names.without_extension(file)
        self._functions = frozenset(functions)

    def has_expected_name(self, name: str) -> bool:
        return names.module_name(name).lower() == self._module.lower()

    def written_in(self, code: Code) -> frozenset[str]:
        """The assignment's functions that this very file works on."""
        return self._functions.intersection(code.outline.functions)

    def is_starter(self, code: Code) -> bool:
        return bool(self._functions & code.outline.stubs) and not self.written_in(code)

    def offered_by(self, main: Code) -> frozenset[str]:
        """Those functions too that it imports from the student's other files."""
        modules = self._library.imported_by(main)
        offers = {name: set(code.outline.functions) for name, code in modules.items()}
        offers[""] = set(main.outline.functions)
        size = -1
        while size < (size := sum(map(len, offers.values()))):
            for name, code in [*modules.items(), ("", main)]:
                for statement in code.outline.imports:
                    there = offers.get(absolute_name(statement, name, code), set())
                    taken = {new for new, old in statement.names.items() if old in there}
                    taken |= there & self._functions if "*" in statement.names else set()
                    offers[name] |= taken - code.outline.stubs
        return self._functions & offers[""]

    def choose(self, codes: Sequence[Code]) -> Code | None:
        """Return the file that accounts for all the work, or None if there is no work."""
        candidates = sorted(filter(self.offered_by, codes), key=self._preference)
        workers = [code for code in candidates if self.written_in(code) or code.program.modules]
        workers += [code for code in codes if code not in candidates and self._hides_work(code)]
        for candidate in candidates:
            if self._accounts_for(candidate, workers):
                return candidate
        if candidates:
            rivals = listing(sorted(code.path for code in workers))
            raise Refusal(
                "ambiguous",
                f"More than one file could be the answer: {rivals}. Keep one, or have "
                f"{self._module}.py import the functions from the others.",
            )
        return None

    def _hides_work(self, code: Code) -> bool:
        """Whether the expected file has the functions inside a block or an unclosed string."""
        return (
            self.has_expected_name(code.path.name)
            and not self.is_starter(code)
            and any(
                f"def {function}(" in source.text
                for function in self._functions
                for source in code.program.main
            )
        )

    def _preference(self, code: Code) -> tuple[bool, bool, bool, int, str]:
        return (
            not self.has_expected_name(code.path.name),
            not self.written_in(code),
            names.is_notebook(code.path.name),
            len(code.path.parts),
            str(code.path),
        )

    def _accounts_for(self, main: Code, workers: Sequence[Code]) -> bool:
        modules = self._library.imported_by(main)
        if modules.get(self._module) in workers:
            # It builds on the file that was asked for: an extension, or only an experiment?
            return False
        # A script that tries out the answer imports it too, but seldom all of it.
        if not self.written_in(main) and not self.has_expected_name(main.path.name):
            offered = self.offered_by(main)
            if not all(self.written_in(worker) <= offered for worker in workers):
                return False
        parts = [main, *modules.values()]
        return all(
            worker in parts or any(self._is_copy(worker, part) for part in parts)
            for worker in workers
        )

    def _is_copy(self, copy: Code, original: Code) -> bool:
        """Whether everything in ``copy``, and in what it imports, is in ``original`` too."""
        theirs = self._library.imported_by(original)
        return _is_within(copy, original) and all(
            _is_within(module, theirs.get(name, original))
            for name, module in self._library.imported_by(copy).items()
        )


def _is_within(part: Code, whole: Code) -> bool:
    return (
        part.outline.statements <= whole.outline.statements
        and part.outline.written.items() <= whole.outline.written.items()
    )
