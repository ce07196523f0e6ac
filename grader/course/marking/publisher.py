"""Keep a results folder's sheets and reports up to date while its class is being marked."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import grader
from grader.course.marking.marks import Marking
from grader.errors import UserError

# Rewriting a large class's feedback takes a second or two, so it waits for a pause.
_QUIET_SECONDS = 2.0
_BEHIND = "The marks are saved, but the sheets and reports are behind"


class Publisher(threading.Thread):
    """Publishes at the start, and after ``changed`` has been set."""

    def __init__(self, directory: Path) -> None:
        super().__init__(daemon=True)
        self._directory = directory.absolute()
        self.changed = threading.Event()
        # What the last attempt had to say.
        self.problems: list[str] = []

    def run(self) -> None:
        while True:
            self.problems[:] = self._publish()
            self.changed.wait()
            while self.changed.wait(_QUIET_SECONDS):
                self.changed.clear()

    def _publish(self) -> list[str]:
        """Use a process: a busy thread would hold up every request."""
        # Python imports from its working directory, which must therefore hold no student's file.
        home = Path(grader.__file__).parent.parent
        command = [sys.executable, "-m", __name__, str(self._directory)]
        try:
            done = subprocess.run(command, cwd=home, capture_output=True, check=False)
        except OSError as error:
            return [f"{_BEHIND}: {error}"]
        if done.returncode != 0:
            last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            return [f"{_BEHIND}. {last_words}"]
        return list(json.loads(done.stdout))


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    try:
        print(json.dumps(Marking(Path(sys.argv[1])).publish()))
    except (UserError, OSError) as error:
        sys.exit(" ".join(str(error).split()))
