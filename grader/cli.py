"""The ``grader`` command. Each subcommand imports what it needs, so that --help is quick."""

import gc
import io
import os
import sys
from pathlib import Path
from typing import Any

import click

from grader.errors import GraderFault, UserError

PATH = click.Path(path_type=Path, readable=False)
BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")


class Commands(click.Group):
    """Ends on bad input with one line instead of a traceback."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when the reader of its output has left.
        except (UserError, GraderFault, OSError) as error:
            from grader.reports.text import printable

            raise click.ClickException(printable(str(error))) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="convex-grader")
def main() -> None:
    """Grade convexity and gradient-descent homework.

    Start with `grader new DIR --from YOUR_NOTEBOOK`. ASSIGNMENT is such a folder, or a name from
    `grader list`.
    """
    # The matrices are tiny, so BLAS threads only cost time, and they make forking unsafe.
    os.environ.update(dict.fromkeys(BLAS_THREADS, "1"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


@main.command()
@click.argument("assignment")
@click.argument("submissions", type=PATH, required=False)
@click.option("--out", type=PATH, required=True, metavar="DIR", help="Where the results go.")
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="How many students to grade at once. Default: one for each core, up to 8.",
)
@click.option("--student", metavar="NAME", help="Whose work this is, if it is one student's.")
@click.option("--replace", is_flag=True, help="Grade this work even where DIR has later work.")
@click.option(
    "--gradebook",
    type=PATH,
    metavar="SHEET",
    help="A Canvas, Moodle, Blackboard or Brightspace export to fill in, as DIR/gradebook.csv.",
)
@click.option("--column", metavar="TITLE", help="The gradebook's column to fill in.")
@click.option("--scale", is_flag=True, help="Scale scores to that column's maximum.")
@click.option("--overwrite", is_flag=True, help="Change grades that the column already has.")
@click.option(
    "--adjust",
    type=PATH,
    metavar="SHEET",
    help="Marks, extensions and manual points to add to those that DIR has.",
)
@click.option(
    "--corrects",
    metavar="SHEET",
    help="The earlier sheet that --adjust corrects, or none. Needed only if the run asks.",
)
@click.option(
    "--reveal",
    is_flag=True,
    help="Show hidden cases and secret values in feedback while work can still earn points.",
)
@click.option(
    "--unconfined",
    is_flag=True,
    help="Let students' code reach your files and network. Only for code that you trust.",
)
def grade(**options: Any) -> None:
    """Grade a class.

    SUBMISSIONS is an LMS download, a folder or zip with one entry a student, or one file.
    DIR keeps the class: a later run adds to it, and grades only what changed.
    """
    for name in ("column", "scale", "overwrite"):
        if options[name] and not options["gradebook"]:
            raise UserError(f"--{name} needs --gradebook.")
    if options["corrects"] and not options["adjust"]:
        raise UserError("--corrects needs --adjust.")
    for name in ("student", "replace"):
        if options[name] and not options["submissions"]:
            raise UserError(f"--{name} needs SUBMISSIONS.")
    # Importing makes many objects and no garbage, so looking for any would only take time.
    gc.disable()
    from grader.course.run import GradeOptions, grade_class

    gc.freeze()
    gc.enable()
    sys.exit(0 if grade_class(GradeOptions(**options)) else 1)


@main.command()
@click.argument("directory", type=PATH, metavar="DIR")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Default: any free one."
)
@click.option("--name", metavar="TEXT", help="Who is marking. It is saved with each mark.")
def mark(directory: Path, port: int, name: str | None) -> None:
    """Give points in a browser, to failing code and to written answers."""
    from grader.course.marking.server import serve

    serve(directory, port=port, name=name)


@main.command()
@click.argument("directory", type=PATH, metavar="DIR")
@click.argument("students", nargs=-1, required=True, metavar="STUDENT...")
@click.option("--undo", is_flag=True, help="Put them back.")
def remove(directory: Path, students: tuple[str, ...], undo: bool) -> None:
    """Take students out of a graded class.

    They stay out unless they send other work. Their files stay in DIR.
    """
    from grader.course.marking.marks import remove_students
    from grader.reports.text import printable

    for line in remove_students(directory, students, undo=undo):
        click.echo(printable(line))


@main.command("list")
def list_assignments() -> None:
    """List the bundled assignments."""
    from grader.assignment.folder import bundled_folder, bundled_names, title_and_functions

    names = bundled_names()
    for name in names:
        title, functions = title_and_functions(bundled_folder(name))
        click.echo(f"{name:{max(map(len, names))}}  {title} ({functions} functions)")


@main.command()
@click.argument("assignment")
@click.option("--out", type=PATH, required=True, metavar="DIR", help="Where the kit goes.")
@click.option(
    "--update",
    is_flag=True,
    help="Leave out the starters, so that the kit can be copied over a student's folder.",
)
def kit(assignment: str, out: Path, update: bool) -> None:
    """Write the folder that students receive."""
    from grader.assignment.assignment import load_assignment
    from grader.authoring.kit.writer import write_kit

    loaded = load_assignment(assignment)
    for kept in write_kit(loaded, out, update=update):
        click.echo(f"Kept {kept}")
    click.echo(f"Wrote the kit to {out}. Give students only that folder.")
    _warn_if_bundled(loaded.folder)


@main.command()
@click.argument("assignment")
@click.option("--out", type=PATH, required=True, metavar="ZIP", help="The zip to write.")
def gradescope(assignment: str, out: Path) -> None:
    """Write the autograder to upload to Gradescope."""
    from grader.assignment.assignment import load_assignment
    from grader.authoring.autograder import write_autograder

    loaded = load_assignment(assignment)
    write_autograder(loaded, out)
    click.echo(f"Wrote the autograder to {out}")
    _warn_if_bundled(loaded.folder)


def _warn_if_bundled(folder: Path) -> None:
    from grader.assignment.folder import is_bundled

    if is_bundled(folder):
        click.echo(
            f"{folder.name} comes with the grader, so anyone can read its solution and hidden "
            f"cases. For hidden cases of your own, run: grader new DIR --from {folder.name}",
            err=True,
        )


@main.command()
@click.argument("folder", type=PATH, metavar="DIR")
@click.option(
    "--from",
    "source",
    metavar="SOURCE",
    help="An assignment to copy, or a notebook or script with solution markers to draft one from.",
)
def new(folder: Path, source: str | None) -> None:
    """Start an assignment of your own."""
    from grader.authoring.new import new_assignment

    new_assignment(folder, source, click.echo)
    click.echo(f"Wrote {folder / 'assignment.yaml'}. After editing it, run: grader lock {folder}")


@main.command()
@click.argument("assignment", default=".")
def lock(assignment: str) -> None:
    """Generate an assignment's cases and store them."""
    from grader.assignment.folder import find_folder
    from grader.authoring.lock import lock_assignment

    lock_assignment(find_folder(assignment), click.echo)


@main.command()
@click.argument("assignment", default=".")
@click.option("--details", is_flag=True, help="List every mistake, and more surviving mutants.")
def verify(assignment: str, details: bool) -> None:
    """Check that right answers pass and known mistakes fail."""
    from grader.assignment.folder import find_folder
    from grader.authoring.verify import verify_assignment

    holds = verify_assignment(find_folder(assignment), click.echo, details=details)
    sys.exit(0 if holds else 1)


@main.command()
def schema() -> None:
    """Print the JSON Schema of assignment.yaml, for editors."""
    from grader.assignment.reader import json_schema

    click.echo(json_schema())
