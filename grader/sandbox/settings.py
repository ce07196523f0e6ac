"""What the judge tells a newly executed interpreter, and how it asks the warm one for workers."""

import struct

from msgspec import Struct

# A request is an action and its subject: a scratch folder's number, or a process id. The reply
# is a process id, or an exit status.
REQUEST = struct.Struct("<Bi")
REPLY = struct.Struct("<i")
FORK, REAP = range(2)


class Settings(Struct, frozen=True):
    # The folder that holds the scratch folders, each named by a number.
    root: str
    confined: bool
    spare_user: str | None
    packages: tuple[str, ...]
    # The folders and files of the packages, and of those that they require.
    readable: tuple[str, ...]
