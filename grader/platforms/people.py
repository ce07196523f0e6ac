"""Tell who is meant by a name or an id, which people and platforms write differently."""

import hashlib
import re
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Generic, TypeVar

from msgspec.structs import replace

from grader.submission.student import DownloadEntry, Member, Student

Who = TypeVar("Who")
AnyStudent = TypeVar("AnyStudent", bound=Student)

_ACCENTS = re.compile("[\u0300-\u036f]")
# Windows writes the names in a zip in one of these, and does not say which.
_ZIP_CODE_PAGES = (720, 737, 775, 850, 852, 857, 862, 866, 874, 932, 936, 949, 950, 1258)
_UNSAFE = re.compile(r'[\\/:*?"<>|]|^[. ]|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.I)
_FOLDER_BYTES = 120


class Index(Generic[Who]):
    """People, each given with their names and ids. A search returns everyone who could be meant."""

    def __init__(self, people: Iterable[tuple[Who, Iterable[str], Iterable[str]]]) -> None:
        self._by_spelling: dict[str, set[Who]] = defaultdict(set)
        self._by_garbled: dict[str, set[Who]] = defaultdict(set)
        self._by_key: dict[str, list[tuple[list[str], Who]]] = defaultdict(list)
        self._by_id: dict[str, set[Who]] = defaultdict(set)
        for who, names, ids in people:
            for name in filter(None, names):
                self._by_spelling[name].add(who)
                for each in garbled(name):
                    self._by_garbled[each].add(who)
                for order in _orders(name):
                    self._by_key[_joined(order)].append((order, who))
            for identifier in filter(None, map(id_key, ids)):
                self._by_id[identifier].add(who)

    def with_id(self, identifier: str) -> set[Who]:
        return set(self._by_id[id_key(identifier)])

    def with_name(self, name: str) -> set[Who]:
        """Whatever its case, accents and punctuation, and "Byron, Ada" is "Ada Byron"."""
        return set(self._by_garbled[name]) or {
            who
            for order in _orders(name)
            for theirs, who in self._by_key[_joined(order)]
            # "O'Neil" may be "ONeil", but "Anna Li" is not "Ann Ali".
            if order == theirs or len(order) != len(theirs)
        }

    def find(self, name: str = "", id: str = "") -> set[Who]:
        """Look up what an instructor typed, who may have put an id for a name, or the reverse."""
        named = set(self._by_spelling[name]) or self.with_name(name) or self.with_id(name)
        if not id:
            return named
        numbered = self.with_id(id) or set(self._by_spelling[id])
        if not numbered:
            return set()
        # A name and an id that point to different people leave both in doubt.
        return named & numbered or named | numbered


class Directory(Generic[AnyStudent]):
    """A class's students, by all that grades.csv, the download or the gradebook calls them."""

    def __init__(self, students: Iterable[AnyStudent]) -> None:
        self._students = list(students)
        self._themselves = Index(
            (position, *_names_and_ids(student)) for position, student in enumerate(self._students)
        )
        self._members = Index(
            (position, [member.name], [member.id, member.email])
            for position, student in enumerate(self._students)
            for member in student.members
        )

    def find(self, name: str = "", id: str = "") -> list[AnyStudent]:
        return [self._students[found] for found in sorted(self._themselves.find(name, id))]

    def groups_of(self, name: str = "", id: str = "") -> list[AnyStudent]:
        return [self._students[found] for found in sorted(self._members.find(name, id))]


def _names_and_ids(student: Student) -> tuple[list[str], list[str]]:
    selves = [Member(student.sent_as, student.id)]
    if student.listed_as:
        selves.append(student.listed_as)
    if len(student.members) == 1:
        selves += student.members
    ids = [identifier for person in selves for identifier in (person.id, person.email)]
    return [student.folder, *(person.name for person in selves)], ids


def same_student(one: Student, other: Student) -> bool:
    """Whether two runs mean the same student. Without ids, namesakes cannot be told apart."""
    if one.sent_nothing or other.sent_nothing:
        if one.listed_as and other.listed_as:
            return one.listed_as.id == other.listed_as.id
        # The id in a download may be that of a group, so the name must bear it out.
        has_same_id = (one.platform, one.id) == (other.platform, other.id)
        return has_same_id and same_letters(one.name, other.name)
    if one.platform != other.platform:
        return False
    if one.id or other.id:
        return one.id == other.id
    return (one.sent_as, one.members) == (other.sent_as, other.members)


def words(text: str) -> list[str]:
    """Split a name or title, without case or accents. The vowel signs of other scripts stay."""
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return "".join(x if unicodedata.category(x)[0] in "LMN" else " " for x in letters).split()


def key(text: str) -> str:
    """Reduce a name or title to what stays the same however it is typed."""
    return _joined(words(text))


def _joined(parts: list[str]) -> str:
    """Numbers stay apart, since "Pair 1-2" is not "Pair 12"."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(parts))


def _orders(name: str) -> list[list[str]]:
    last, _, first = name.partition(",")
    return [order for order in (words(name), words(f"{first} {last}")) if order]


def garbled(name: str) -> set[str]:
    """Return what a name can look like in a zip that was made on Windows."""
    spellings = set()
    if not name.isascii():
        last, _, first = name.partition(",")
        for spelling in (name, f"{first} {last}".strip()):
            for page in _ZIP_CODE_PAGES:
                with suppress(UnicodeEncodeError):
                    spellings.add(spelling.encode(f"cp{page}").decode("cp437"))
            spellings.discard(spelling)
    return spellings


def same_letters(name: str, other: str) -> bool:
    """Whether these can be one name, with its parts run together or in another order."""
    return sorted("".join(words(name))) == sorted("".join(words(other)))


def id_key(identifier: str) -> str:
    """Spreadsheets drop leading zeros, and scripts turn 71 into 71.0."""
    return re.sub(r"^0*(\d*)(\.0+)?$", r"\1", identifier.strip().casefold())


def label(name: str, identifier: str) -> str:
    return f"{name} ({identifier})" if identifier and identifier not in name.split() else name


def with_folders(students: Sequence[AnyStudent], taken: Iterable[str] = ()) -> list[AnyStudent]:
    """Name each folder for its student. Namesakes all get a suffix, so none depends on order."""
    used = set(map(folder_key, taken))
    folders = [_safe(student.name) for student in students]
    for suffix in (_id_suffix, _digest_suffix):
        uses = Counter([*used, *map(folder_key, folders)])
        folders = [
            folder if uses[folder_key(folder)] == 1 else folder + suffix(student)
            for folder, student in zip(folders, students, strict=True)
        ]
    placed = []
    for folder, student in zip(folders, students, strict=True):
        # What still collides is one name listed twice in a zip.
        while folder_key(folder) in used:
            folder += "+"
        used.add(folder_key(folder))
        placed.append(replace(student, folder=folder))
    return placed


def folder_key(name: str) -> str:
    """Windows and macOS take names that differ only in case or composition for the same."""
    return unicodedata.normalize("NFKD", name).casefold()


def _id_suffix(student: Student) -> str:
    return f"-{_safe(student.id)}" if student.id else ""


def _digest_suffix(student: Student) -> str:
    uploads = student.uploads if isinstance(student, DownloadEntry) else ()
    identity = repr((student.name, student.members or [upload.name for upload in uploads]))
    return f"-{hashlib.sha256(identity.encode()).hexdigest()[:6]}"


def _safe(name: str) -> str:
    name = "".join(letter if letter.isprintable() else "_" for letter in name)
    # Under a locale such as C, Python cannot open a path with other letters than the locale's.
    encoding = sys.getfilesystemencoding()
    name = name.encode(encoding, "replace").decode(encoding)
    name = _UNSAFE.sub("_", name.encode()[:_FOLDER_BYTES].decode(errors="ignore"))
    return f"_{name}" if not name or _WINDOWS_DEVICE.fullmatch(name) else name
