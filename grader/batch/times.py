"""Read a date and time as a person types it or a spreadsheet saves it."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timezone

CLOCK = re.compile(
    r"(?:[T\s,]|\bat\b)+(?P<hour>\d{1,2}):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?"
    r"\s*(?P<half>[ap]m)?\s*(?P<zone>z|utc|gmt|[+-]\d\d:?\d\d)?$",
    re.IGNORECASE,
)
DATE_FORMATS = [
    f"{weekday}{day}"
    for weekday in ("", "%a ", "%A ")
    for year in ("%Y", "%y")
    for month in ("%m", "%b", "%B")
    for day in (f"%d {month} {year}", f"{month} %d {year}", f"{year} {month} %d")
    if not day.startswith("%y")
]
EXAMPLE = "Write it like 2030-03-15 23:59, or with a zone, 2030-03-15 23:59 -05:00."


def parse_time(text: str) -> datetime:
    """A day without a time means its last second. Raise ValueError, saying why, on any doubt."""
    clock = CLOCK.search(text)
    days = _readings(text[: clock.start()] if clock else text)
    if len(days) > 1:
        raise ValueError(f'"{text}" could be {" or ".join(map(str, sorted(days)))}. {EXAMPLE}')
    with suppress(ValueError):
        (day,) = days
        return datetime.combine(day, _time(clock) if clock else time(23, 59, 59))
    raise ValueError(f'"{text}" is not a date and time. {EXAMPLE}')


def _readings(text: str) -> set[date]:
    words = " ".join(re.findall(r"[^\s,./-]+", text))
    days = set()
    for date_format in DATE_FORMATS:
        with suppress(ValueError):
            days.add(datetime.strptime(words, date_format).date())
    return days


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if clock["half"]:
        hour = datetime.strptime(f"{hour} {clock['half']}", "%I %p").hour
    zone = None
    if offset := clock["zone"]:
        zone = timezone.utc if offset.isalpha() else datetime.strptime(offset, "%z").tzinfo
    return time(hour, int(clock["minute"]), int(clock["second"] or 0), tzinfo=zone)
