"""A submission's code, as the source text that a worker receives."""

from msgspec import Struct

# Seeds the randomness of a program's top level, as a case's own seed does that of a call.
LOADING_SEED = 20_240_229


class Source(Struct, frozen=True):
    """One file or notebook cell. Messages call it by ``label``: "hw.ipynb, cell 3"."""

    label: str
    text: str


class Program(Struct, frozen=True, omit_defaults=True):
    """The main module, as one file or as cells in order, and its helpers by dotted name.

    The judge adds what the assignment says: the graded names that are ``variables``, and the
    cells of a ``starter`` that has scaffolding. A ``whole`` program is run from top to bottom, as
    ``__main__``. Of any other, only the statements that the graded names need are run.
    """

    main: tuple[Source, ...]
    modules: dict[str, Source] = {}
    is_notebook: bool = False
    variables: tuple[str, ...] = ()
    starter: tuple[str, ...] = ()
    whole: bool = False
