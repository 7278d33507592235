"""Files that are not read here, known by their signs so that the refusal can say what to do."""

import re

from companion.formats.text import RecordError
from companion.text import Text, phrase


def _to_export(program: str) -> Text:
    return phrase(
        "this is a file of {program}; export the match from it as .mat or Jellyfish text", program=program
    )


def _to_convert(program: str) -> Text:
    return phrase(
        "this is a match from {program}; open it in GNU Backgammon and export it as .mat", program=program
    )


PICTURE, VIDEO, DATABASE = (
    phrase("this is a picture"),
    phrase("this is a video"),
    phrase("this is a database"),
)
POSITIONS = phrase("these are backgammon positions or analysis; export the match as .mat")
COMMANDS = {
    PICTURE: "try `companion read`",
    VIDEO: "try `companion transcribe`",
    DATABASE: "`companion export` writes the games of the companion's own",
    POSITIONS: "or give an ID to `companion hint`",
}
BINARY = {
    rb"RGMH": _to_export("eXtreme Gammon"),
    rb'\{\s*"[^\n]{0,200}"BGF"': _to_export("BGBlitz"),
    rb"PK\x03\x04.{0,4000}(?:xl/|spreadsheet)": phrase("this is a workbook; save its sheet as CSV"),
    rb"PK\x03\x04.{0,4000}(?:word/|opendocument)|\{\\rtf": phrase(
        "this is a document; save it as plain text"
    ),
    rb"\xd0\xcf\x11\xe0": phrase("this is an Excel or Word file; save it as CSV or plain text"),
    rb"PK\x03\x04|\x1f\x8b|BZh\d1AY|7z\xbc\xaf|Rar!|\xfd7zXZ": phrase(
        "this is a compressed archive; unpack it first"
    ),
    rb"%PDF": phrase("this is a PDF document; copy its moves into a text file"),
    rb"SQLite format": DATABASE,
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp(?:hei|mif|avif)": PICTURE,
    rb"....ftyp|\x1aE\xdf\xa3|RIFF....AVI": VIDEO,
}
TEXT = {
    r"\A\s*<(?:!doctype html|html)": phrase(
        "this is a web page; save the game itself, or copy its moves into a text file"
    ),
    r"\A\s*<\?xml": phrase("this is XML; export the game as a transcript or as .mat"),
    r"XGID=|Position ID\s*:|\A\s*[a-z0-9+/]{14}:[a-z0-9+/]{12}\s*\Z": POSITIONS,
    r"\A(?:-?\d+;){5}[^;]*;[^;]*;(?:-?\d+;){30}": phrase("this is a Snowie position, which has no moves"),
    r"^Score is \d+-\d+ in an? ": _to_convert("FIBS"),
    r"^(?:MatchID|Startdate): ": _to_convert("TrueMoneyGames"),
    r"^\S+ vs\. \S+\n(?s:.{0,400})^Game \d+\. \d+-\d+": _to_convert("GamesGrid"),
}


def foreign_bytes(data: bytes) -> RecordError | None:
    return next((_refusal(kind) for sign, kind in BINARY.items() if re.match(sign, data, re.DOTALL)), None)


def foreign_text(text: str) -> RecordError | None:
    flags = re.IGNORECASE | re.MULTILINE
    return next(
        (_refusal(kind) for sign, kind in TEXT.items() if re.search(sign, text[:10_000], flags)), None
    )


def _refusal(kind: Text) -> RecordError:
    return RecordError(kind, advice=COMMANDS.get(kind, ""))
