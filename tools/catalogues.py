"""Bring the catalogues up to date with the source, compile them, and list what is untranslated.

python -m tools.catalogues
"""

import json
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from companion.language import DOMAIN, LANGUAGES, LOCALE

KEYWORDS = dict.fromkeys(["_", "N_", "phrase", "Refused", "Misfit"]) | {"ngettext": (1, 2)}
LESSON_TEXT = {"title", "text", "intro", "task", "praise", "retry", "hint", "summary", "done", "wrong", "why"}
TRANSLATED = [language for language in LANGUAGES if language != "en"]


def _lesson(file: BinaryIO, *_: object, **_options: object) -> Iterator[tuple[int, None, str, list[str]]]:
    return ((0, None, text, []) for text in _lesson_text(tomllib.load(file)))


def _lesson_text(data: object, key: str = "") -> Iterator[str]:
    if isinstance(data, dict):
        for name, value in data.items():
            yield from _lesson_text(value, name)
    elif isinstance(data, list):
        for value in data:
            yield from _lesson_text(value, key)
    elif isinstance(data, str) and key in LESSON_TEXT:
        yield data


def messages() -> list[tuple[str, Any]]:
    """Every message that the source and the lessons mark for translation, with its file."""
    methods = [("**.py", "python"), ("**.js", "javascript"), ("**.toml", _lesson)]
    options = {"**.js": {"parse_template_string": True, "jsx": False}}
    return [(found[0], found[2]) for found in extract_from_dir(LOCALE.parent, methods, options, KEYWORDS)]


def po_path(language: str) -> Path:
    return LOCALE / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def updated(language: str, used: list[tuple[str, Any]]) -> Catalog:
    """The stored translations of just these messages, in their order."""
    with po_path(language).open("rb") as file:
        stored = read_po(file)
    catalogue = Catalog(
        language,
        DOMAIN,
        "# After editing this, run: python -m tools.catalogues",
        project="tabletop-companion",
        version="0",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=language,
        creation_date=stored.creation_date,
        revision_date=stored.creation_date,
        fuzzy=False,
    )
    for _file, message in used:
        known = stored.get(message)
        catalogue.add(message, known.string if known else None)
    return catalogue


def untranslated(catalogue: Catalog) -> list[Message]:
    def forms(message: Message) -> tuple[str | None, ...]:
        return tuple(message.string) if isinstance(message.string, tuple | list) else (message.string,)

    return [message for message in catalogue if message.id and not all(forms(message))]


def for_the_page(language: str, catalogue: Catalog | None, used: list[tuple[str, Any]]) -> str:
    words = {text: catalogue[text].string for file, text in used if file.endswith(".js")} if catalogue else {}
    return json.dumps({"language": language, "words": words}, ensure_ascii=False, indent=0) + "\n"


def main() -> None:
    used = messages()
    (LOCALE / "en.json").write_text(for_the_page("en", None, used), "utf-8")
    for language in TRANSLATED:
        catalogue, path = updated(language, used), po_path(language)
        with path.open("wb") as po, path.with_suffix(".mo").open("wb") as mo:
            write_po(po, catalogue, width=110)
            write_mo(mo, catalogue)
        (LOCALE / f"{language}.json").write_text(for_the_page(language, catalogue, used), "utf-8")
        missing = untranslated(catalogue)
        print(f"{language}: {len(catalogue)} messages, {len(missing)} untranslated")
        for message in missing:
            print(f"  {message.id!r}")


if __name__ == "__main__":
    main()
