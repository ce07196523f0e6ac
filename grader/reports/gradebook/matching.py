"""Find a submission's rows in a gradebook. Any doubt is left to a person."""

from collections import defaultdict

from grader.intake.roster import Entry
from grader.reports.gradebook.sheet import Gradebook
from grader.reports.names import id_key, key, label, name_keys

# These platforms number students in a way that means nothing elsewhere.
PRIVATE_IDS = ("canvas", "moodle", "brightspace")


class Directory:
    """The positions of a gradebook's people, by everything that can name them."""

    def __init__(self, gradebook: Gradebook) -> None:
        self._gradebook = gradebook
        self._positions: dict[tuple[str, str], set[int]] = defaultdict(set)
        for position, person in enumerate(gradebook.people):
            labels = [("id", person.id), ("group", key(person.group))]
            labels += [("other id", id_key(other)) for other in person.other_ids]
            labels += [("name", name) for name in name_keys(person.name)]
            for kind, text in labels:
                if text:
                    self._positions[kind, text].add(position)

    def find(self, entry: Entry) -> list[tuple[str, set[int]]]:
        """For each student who handed this in: their name, and the rows that may be theirs."""
        if entry.platform == self._gradebook.platform:
            return self._by_own_id(entry)
        if entry.members:
            return [
                (member.name, self._by_anything(member.name, member.id, member.email))
                for member in entry.members
            ]
        ids = [] if entry.platform in PRIVATE_IDS else [entry.id, entry.student]
        return [(label(entry.student, entry.id), self._by_anything(entry.student, *ids))]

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

    def _by_anything(self, name: str, *ids: str) -> set[int]:
        found = set().union(*(self._positions["other id", id_key(each)] for each in ids))
        if self._gradebook.platform == "canvas" and name in ids:
            found |= self._positions["id", name]
        return found or set().union(*(self._positions["name", each] for each in name_keys(name)))
