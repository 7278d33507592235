"""Files that are not read here, known by their signs so that the refusal can say what to do."""

import re

EXPORT = "export the match from it as .mat or Jellyfish text"
CONVERT = "open it in GNU Backgammon and export it as .mat"
BINARY = {
    rb"RGMH": f"an eXtreme Gammon file; {EXPORT}",
    rb'\{\s*"[^\n]{0,200}"BGF"': f"a BGBlitz file; {EXPORT}",
    rb"PK\x03\x04.{0,4000}(?:xl/|spreadsheet)": "a workbook; save its sheet as CSV",
    rb"PK\x03\x04.{0,4000}(?:word/|opendocument)|\{\\rtf": "a document; save it as plain text",
    rb"\xd0\xcf\x11\xe0": "an Excel or Word file; save it as CSV or plain text",
    rb"PK\x03\x04|\x1f\x8b|BZh\d1AY|7z\xbc\xaf|Rar!|\xfd7zXZ": "a compressed archive; unpack it first",
    rb"%PDF": "a PDF document; copy its moves into a text file",
    rb"SQLite format": "a database; `companion export` writes the games of the companion's own",
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp(?:hei|mif|avif)": "a picture; try `companion read`",
    rb"....ftyp|\x1aE\xdf\xa3|RIFF....AVI": "a video; try `companion transcribe`",
}
TEXT = {
    r"\A\s*<(?:!doctype html|html)": "a web page; save the game itself, or copy its moves into a text file",
    r"\A\s*<\?xml": "XML; export the game as a transcript or as .mat",
    r"XGID=|Position ID\s*:|\A\s*[a-z0-9+/]{14}:[a-z0-9+/]{12}\s*\Z": (
        "backgammon positions or analysis; give an ID to `companion hint`, or export the match as .mat"
    ),
    r"\A(?:-?\d+;){5}[^;]*;[^;]*;(?:-?\d+;){30}": "a Snowie position, which has no moves",
    r"^Score is \d+-\d+ in an? ": f"a FIBS `oldmoves` listing; {CONVERT}",
    r"^(?:MatchID|Startdate): ": f"a TrueMoneyGames match; {CONVERT}",
    r"^\S+ vs\. \S+\n(?s:.{0,400})^Game \d+\. \d+-\d+": f"a GamesGrid match; {CONVERT}",
}


def foreign_bytes(data: bytes) -> str | None:
    return next((f"this is {kind}" for sign, kind in BINARY.items() if re.match(sign, data, re.DOTALL)), None)


def foreign_text(text: str) -> str | None:
    flags = re.IGNORECASE | re.MULTILINE
    return next(
        (f"this is {kind}" for sign, kind in TEXT.items() if re.search(sign, text[:10_000], flags)), None
    )
