"""The wrong and right answers that lie beside an assignment: mistakes/FUNCTION/NAME.py."""

from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path

from grader.assignment.folder import bundled_folder
from grader.assignment.spec import Function
from grader.judge.attempt import Task
from grader.source.program import Program, Source


@dataclass(frozen=True)
class Answer:
    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def program(self) -> Program:
        return Program((Source(self.path.name, decode_source(self.path.read_bytes())),))

    def load(self, task: Task) -> object:
        """Return its function in a new copy of the file, or None if the file does not give one."""
        namespace = task.modules.namespace(self.name)
        try:
            exec(compile(self.path.read_bytes(), self.path, "exec"), namespace)
        except (Exception, SystemExit):
            return None
        return namespace.get(task.name)


def answers(folder: Path, kind: str, name: str, function: Function) -> list[Answer]:
    """``kind`` is "mistakes" or "alternatives". A borrowed function brings its own."""
    homes = [bundled_folder(function.origin), folder] if function.origin else [folder]
    paths = {path.stem: path for home in homes for path in sorted(home.glob(f"{kind}/{name}/*.py"))}
    return [Answer(path) for path in paths.values()]
