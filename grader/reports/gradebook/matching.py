"""Find a submission's rows in a gradebook. Any doubt is left to a person."""

from collections import defaultdict
from collections.abc import Sequence

from grader.intake.entry import Entry, Member
from grader.reports.gradebook.sheet import Gradebook
from grader.reports.names import id_key, key, label, name_keys

# These platforms number students in a way that means nothing elsewhere.
PRIVATE_IDS = ("canvas", "moodle", "brightspace")


class Directory:
    """The positions of a gradebook's people, by everything that can name them."""

    def __init__(self, gradebook: Gradebook, entries: Sequence[Entry]) -> None:
        self._gradebook = gradebook
        self._positions: dict[tuple[str, str], set[int]] = defaultdict(set)
        for position, person in enumerate(gradebook.people):
            labels = [("id", person.id), ("group", key(person.group))]
            labels += [("other id", id_key(other)) for other in person.other_ids]
            labels += [("name", name) for name in name_keys(person.name)]
            for kind, text in labels:
                if text:
                    self._positions[kind, text].add(position)
        # Whether the download's ids are of a kind that the gradebook has too.
        self._shares_ids = any(
            self._by_other_id(author.id) for entry in entries for author in _authors(entry)
        )

    def find(self, entry: Entry) -> list[tuple[str, set[int]]]:
        """For each student who handed this in: their name, and the rows that may be theirs."""
        if entry.platform == self._gradebook.platform:
            return self._by_own_id(entry)
        # In a plain folder, what stands for the name may be a login or a number.
        is_plain = not entry.members and entry.platform not in PRIVATE_IDS
        return [
            (
                label(author.name, author.id if entry.members else entry.id),
                self._by_anything(author, name_may_be_id=is_plain),
            )
            for author in _authors(entry)
        ]

    def is_canvas_group(self, entry: Entry, position: int) -> bool:
        """Canvas puts a group's name where that of the one member with this id would be."""
        if not entry.platform == self._gradebook.platform == "canvas":
            return False
        # The download has the family name first, which the gradebook need not.
        return sorted(key(entry.student)) != sorted(key(self._gradebook.people[position].name))

    def _by_own_id(self, entry: Entry) -> list[tuple[str, set[int]]]:
        people, found = self._gradebook.people, self._positions["id", entry.id]
        if entry.platform == "moodle":
            # A team's number stands where a participant's would, and may well equal one.
            found = {position for position in found if self._goes_by(position, entry)}
            if not found and (team := self._positions["group", key(entry.student)]):
                return [(people[position].name, {position}) for position in sorted(team)]
        return [(label(entry.student, entry.id), found)]

    def _goes_by(self, position: int, entry: Entry) -> bool:
        person = self._gradebook.people[position]
        # Blind marking puts "Participant" for the name, and "Participant 123" in the first cell.
        anonymous = key(person.cells[0]) == key(entry.student + entry.id)
        return anonymous or bool(name_keys(person.name) & name_keys(entry.student))

    def _by_anything(self, author: Member, *, name_may_be_id: bool) -> set[int]:
        found = self._by_other_id(author.id) | self._by_other_id(author.email)
        if name_may_be_id:
            found |= self._by_other_id(author.name)
            if self._gradebook.platform == "canvas":
                found |= self._positions["id", author.name]
        if found:
            return found
        named = set().union(*(self._positions["name", each] for each in name_keys(author.name)))
        if author.id and self._shares_ids:
            # A row with this name and another id is a namesake's.
            return {position for position in named if not self._has_other_id(position)}
        return named

    def _by_other_id(self, identifier: str) -> set[int]:
        return self._positions["other id", id_key(identifier)]

    def _has_other_id(self, position: int) -> bool:
        return any(map(id_key, self._gradebook.people[position].other_ids))


def _authors(entry: Entry) -> Sequence[Member]:
    """Who handed this in, with only such ids as another platform may know."""
    identifier = "" if entry.platform in PRIVATE_IDS else entry.id
    return entry.members or [Member(entry.student, identifier)]
