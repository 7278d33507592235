"""The language of text for people, which may change while the program runs.

Translate when text is shown, not when it is stored. `python -m tools.catalogues` keeps the catalogues.
"""

import gettext
from pathlib import Path

LANGUAGES = {"en": "English", "nb": "Norsk"}
# How each writes a figure's signs, where that is not as Python does.
SIGNS = {"en": {"-": "−"}, "nb": {"-": "−", ".": ",", "%": "\N{NO-BREAK SPACE}%"}}
DOMAIN = "companion"
LOCALE = Path(__file__).with_name("locale")

_language = "en"
_catalogue = gettext.NullTranslations()


def set_language(language: str) -> None:
    global _language, _catalogue
    if language not in LANGUAGES:
        raise ValueError(f"Unknown language {language!r}: choose {' or '.join(LANGUAGES)}")
    if language != _language:
        _language, _catalogue = language, gettext.translation(DOMAIN, LOCALE, [language], fallback=True)


def current_language() -> str:
    return _language


def _(message: str) -> str:
    # A catalogue keeps its own header under the empty message.
    return _catalogue.gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message for the catalogue, to be translated later by `_`."""
    return message


def number_text(value: float, spec: str) -> str:
    """A figure for people, by a format such as "+.3f" or ".1%". What rounds to zero has no sign."""
    digits = format(value, spec)
    if not digits.strip("+-0.%"):
        digits = digits.lstrip("+-")
    return "".join(SIGNS[_language].get(each, each) for each in digits)
