"""Read a sheet however a spreadsheet saved it, with its numbers and times, and write one."""

import codecs
import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timezone
from pathlib import Path
from typing import TYPE_CHECKING

from grader.errors import UserError
from grader.platforms.people import key
from grader.reports.text import points, printable

if TYPE_CHECKING:
    from openpyxl.cell.cell import Cell, MergedCell

SheetCell = str | float | None

MOST_BYTES = 20_000_000
MOST_LINES_ABOVE_HEADER = 20
# Excel's "Unicode Text" and "CSV". Too few letters in a sheet are accented for
# one ANSI code page to be told from another, so it is always the Western one.
OTHER_ENCODINGS = ["utf_16", "cp1252"]
ZIP_START = b"PK\x03\x04"
UNREADABLE = 'cannot be read. Save it as "CSV UTF-8" or as an Excel workbook (.xlsx).'
DELIMITERS = ",;\t|"
# A mark between thousands counts only beside the other mark before the decimals.
NUMBER = re.compile(
    r"[+-]?(\d{1,9}|\d{0,9}[.,]\d+|\d{1,3}(,\d{3})+\.\d+|\d{1,3}(\.\d{3})+,\d+)", re.ASCII
)
SCIENTIFIC = re.compile(r"[+-]?\d([.,]\d+)?[eE][+-]0\d", re.ASCII)
THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")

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


@dataclass(frozen=True)
class TableLine:
    """A row that is not empty, as wide as the header."""

    number: int
    cells: list[str]

    def joined(self, columns: Iterable[int]) -> str:
        """Return what these cells hold, as in "Byron, Ada"."""
        texts = (" ".join(self.cells[index].split()) for index in columns)
        return ", ".join(filter(None, texts))


@dataclass(frozen=True)
class Table:
    path: Path
    header: list[str]
    lines: list[TableLine]
    delimiter: str = ","
    # Whether it began with the mark that tells Excel that it is Unicode.
    has_bom: bool = False

    def column(self, *titles: str) -> int | None:
        """Find the first of these titles, whatever its case, spacing and punctuation."""
        keys = [key(title) for title in self.header]
        return next((keys.index(key(title)) for title in titles if key(title) in keys), None)

    def columns(self, *titles: str) -> list[int]:
        """Find those of these titles that the table has."""
        return [index for index in map(self.column, titles) if index is not None]

    def error(self, line: TableLine, problem: str) -> UserError:
        return UserError(f"{self.path}, line {line.number}: {problem}")


HeaderTest = Callable[[list[str], list[str]], bool]


def read_table(path: Path, is_header: HeaderTest, expected: str) -> Table:
    """Find the table in a text file or workbook. ``is_header`` sees a row and the one after it."""
    if not path.is_file():
        raise UserError(f"There is no file {path}.")
    if path.stat().st_size > MOST_BYTES:
        raise UserError(f"{path} is larger than {MOST_BYTES // 10**6} MB.")
    content = path.read_bytes()
    if content.startswith(ZIP_START):
        table = _in_workbook(path, is_header)
    else:
        table = _in_text(path, content, is_header)
    if table is None:
        raise UserError(f"{path} is not {expected}.")
    return _aligned(table)


def _in_text(path: Path, content: bytes, is_header: HeaderTest) -> Table | None:
    text, has_bom = _decoded(path, content)
    # Before Python 3.11, the csv module stops at a NUL. A spreadsheet does not show one.
    text = text.replace("\0", "")
    csv.field_size_limit(MOST_BYTES)
    for delimiter in DELIMITERS:
        lines, damage = _split(text, delimiter)
        if table := _under_header(path, lines, is_header):
            if damage:
                raise UserError(f"{path}, line {damage}: a quotation mark is out of place.")
            return replace(table, delimiter=delimiter, has_bom=has_bom)
    return None


def _decoded(path: Path, content: bytes) -> tuple[str, bool]:
    """Return the text, and whether it began with a byte order mark."""
    # UTF-16 without that mark can be valid UTF-8 too, but its first letter has a zero byte.
    if b"\0" not in content[:2]:
        with suppress(UnicodeDecodeError):
            return content.decode("utf-8-sig"), content.startswith(codecs.BOM_UTF8)
    from charset_normalizer import from_bytes

    reading = from_bytes(content, cp_isolation=OTHER_ENCODINGS, preemptive_behaviour=False).best()
    if reading is None or content.startswith(codecs.BOM_UTF8):
        raise UserError(f"{path} {UNREADABLE}")
    return str(reading), reading.bom


def _in_workbook(path: Path, is_header: HeaderTest) -> Table | None:
    tables = {
        title: table
        for title, lines in _worksheets(path).items()
        if (table := _under_header(path, lines, is_header))
    }
    if len(tables) > 1:
        titles = " and ".join(f'"{title}"' for title in tables)
        raise UserError(f"{path} has several sheets that could be meant, {titles}. Keep one.")
    return next(iter(tables.values()), None)


def _worksheets(path: Path) -> dict[str, list[TableLine]]:
    import openpyxl

    sheets = {}
    try:
        with path.open("rb") as stream, warnings.catch_warnings():
            # They are about styles and the like, which would be lost if we saved the file.
            warnings.simplefilter("ignore")
            if sum(part.file_size for part in zipfile.ZipFile(stream).infolist()) > MOST_BYTES:
                raise UserError(f"{path} is larger than {MOST_BYTES // 10**6} MB when unpacked.")
            for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True):
                # Other programs than Excel state a sheet's size wrongly.
                sheet.reset_dimensions()
                rows = ([_cell_text(cell) for cell in row] for row in sheet.iter_rows())
                lines = (TableLine(number, cells) for number, cells in enumerate(rows, 1))
                sheets[sheet.title] = [line for line in lines if "".join(line.cells).strip()]
    except UserError:
        raise
    except Exception:
        # openpyxl passes on the errors of whichever parser met the damage.
        raise UserError(f"{path} {UNREADABLE}") from None
    return sheets


def _cell_text(cell: "Cell | MergedCell") -> str:
    """Write a workbook's value as text that has only one reading."""
    from openpyxl.styles.numbers import is_datetime

    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime):
        is_day_alone = value.time() == time() and is_datetime(cell.number_format.lower()) == "date"
        return str(value.date() if is_day_alone else value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if "%" in cell.number_format:
        return f"{100 * value:g}%"
    text = f"{value:.15g}"
    return f"{text}0" if THOUSANDS_OR_DECIMALS.fullmatch(text) else text


def _under_header(path: Path, lines: list[TableLine], is_header: HeaderTest) -> Table | None:
    for start, header in enumerate(lines[:MOST_LINES_ABOVE_HEADER]):
        body = lines[start + 1 :]
        if is_header(header.cells, body[0].cells if body else []):
            return Table(path, header.cells, body)
    return None


def _split(text: str, delimiter: str) -> tuple[list[TableLine], int | None]:
    """Return the rows that hold something, and the line at which reading had to stop."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    lines, number = [], 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                lines.append(TableLine(number, cells))
            number = reader.line_num + 1
    except csv.Error:
        return lines, number
    return lines, None


def _aligned(table: Table) -> Table:
    """Drop the empty columns around a table, and fill up its short rows."""
    titled = [index for index, title in enumerate(table.header) if title.strip()]
    kept = slice(titled[0], titled[-1] + 1)
    lines = []
    for line in table.lines:
        if any(cell.strip() for cell in line.cells[: kept.start] + line.cells[kept.stop :]):
            raise table.error(
                line, f'a cell has no column. Quote text that holds a "{table.delimiter}".'
            )
        lines.append(TableLine(line.number, (line.cells + [""] * kept.stop)[kept]))
    return replace(table, header=table.header[kept], lines=lines)


def number(text: str) -> float | None:
    """Read a number with either decimal mark. Return None for anything else, such as 1,000."""
    text = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    if SCIENTIFIC.fullmatch(text):
        return float(text.replace(",", "."))
    if not NUMBER.fullmatch(text) or THOUSANDS_OR_DECIMALS.fullmatch(text):
        return None
    *whole, decimals = re.split("[.,]", text)
    return float(f"{''.join(whole)}.{decimals}" if whole else decimals)


def required_number(text: str) -> float:
    """Do as ``number`` does, but raise ValueError, saying why, for anything else."""
    value = number(text)
    if value is None:
        raise ValueError(f'"{text.strip()}" is not a clear number. Write it like 2.5 or -10.')
    return value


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


def as_text(text: str) -> str:
    """Keep a spreadsheet from running text as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def unguarded(cell: str) -> str:
    """Remove the apostrophe that keeps a spreadsheet from running text as a formula."""
    text = cell.strip().replace("\r\n", "\n")
    bare = text.removeprefix("'")
    return bare if as_text(bare) == text else text


def csv_bytes(
    header: Sequence[str],
    rows: Iterable[Sequence[SheetCell]],
    spell: Callable[[float], str] = points,
) -> bytes:
    def text_of(cell: SheetCell) -> str:
        if cell is None:
            return ""
        return as_text(printable(cell)) if isinstance(cell, str) else spell(cell)

    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows(map(text_of, row) for row in rows)
    # Without the BOM, Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")
