"""Bring the gettext catalogues up to date with the source, compile them, and list what is untranslated.

python -m tools.catalogues [companion|tutor|web]
"""

import argparse
import ast
import io
import tomllib
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from companion.language import DOMAINS, LANGUAGES, LOCALE
from companion.web.words import marked_words

PACKAGE = LOCALE.parent
# Where each domain's messages are. All others are the companion's.
PLACES = {
    "tutor": ("tutor/", "cli/hint.py", "cli/review.py"),
    "web": ("web/", "mending/", "presenter/record.py"),
}
LESSON_TEXT = {"title", "text", "intro", "task", "praise", "retry", "hint", "summary", "done", "wrong", "why"}
TRANSLATED = [language for language in LANGUAGES if language != "en"]

MessageId = str | tuple[str, ...]


def marked(source: str) -> Iterator[MessageId]:
    """Babel's own extractor misses calls inside f-strings."""
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in ("_", "N_", "ngettext"):
            forms = tuple(str(each.value) for each in call.args[:2] if isinstance(each, ast.Constant))
            if forms:
                yield forms if call.func.id == "ngettext" else forms[0]


def _lesson_text(data: object, key: str = "") -> Iterator[str]:
    if isinstance(data, dict):
        for name, value in data.items():
            yield from _lesson_text(value, name)
    elif isinstance(data, list):
        for value in data:
            yield from _lesson_text(value, key)
    elif isinstance(data, str) and key in LESSON_TEXT:
        yield data


def messages(domain: str) -> Iterator[MessageId]:
    """Every message that the domain's source and lessons mark for translation."""
    if domain == "web":
        yield from marked_words()
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE).as_posix()
        if next((each for each, places in PLACES.items() if name.startswith(places)), "companion") != domain:
            continue
        if path.suffix == ".py":
            yield from marked(path.read_text("utf-8"))
        elif path.suffix == ".toml" and domain == "tutor":
            yield from _lesson_text(tomllib.loads(path.read_text("utf-8")))


def po_path(domain: str, language: str) -> Path:
    return LOCALE / language / "LC_MESSAGES" / f"{domain}.po"


def updated(domain: str, language: str) -> Catalog:
    """The stored translations of just the messages now in use, in the source's order."""
    path = po_path(domain, language)
    stored = read_po(io.BytesIO(path.read_bytes() if path.exists() else b""))
    catalogue = Catalog(
        language,
        domain,
        f"# The {domain} catalogue. After editing it, run: python -m tools.catalogues",
        project="tabletop-companion",
        version="0",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=language,
        creation_date=stored.creation_date,
        revision_date=stored.creation_date,
        fuzzy=False,
    )
    for message in messages(domain):
        known = stored.get(message)
        catalogue.add(message, known.string if known else None)
    return catalogue


def untranslated(catalogue: Catalog) -> list[Message]:
    def forms(message: Message) -> tuple[str | None, ...]:
        return tuple(message.string) if isinstance(message.string, tuple | list) else (message.string,)

    return [message for message in catalogue if message.id and not all(forms(message))]


def save(catalogue: Catalog, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as po, path.with_suffix(".mo").open("wb") as mo:
        write_po(po, catalogue, width=110)
        write_mo(mo, catalogue)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("domain", nargs="?", choices=DOMAINS)
    chosen = parser.parse_args().domain
    for domain in [chosen] if chosen else DOMAINS:
        for language in TRANSLATED:
            catalogue = updated(domain, language)
            save(catalogue, po_path(domain, language))
            missing = untranslated(catalogue)
            print(f"{domain} {language}: {len(catalogue)} messages, {len(missing)} untranslated")
            for message in missing:
                print(f"  {message.id!r}")


if __name__ == "__main__":
    main()
