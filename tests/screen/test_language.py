import ast
import gettext
import re
from string import Formatter

import pytest

from companion.language import LANGUAGES, LOCALE, N_, _, ngettext, set_language
from companion.screen.kit.lettering import font
from tests.screen.marked import marked
from tools.catalogues import KEYWORDS, TRANSLATED, for_the_page, untranslated, updated


@pytest.fixture(scope="module", params=TRANSLATED)
def catalogue(request):
    return updated(request.param, marked())


def pairs(catalogue):
    for message in catalogue:
        if message.pluralizable:
            yield from zip(message.id, message.string, strict=True)
        elif message.id:
            yield message.id, message.string or ""


def test_every_message_is_translated(catalogue):
    assert len(catalogue) > 1000
    assert [message.id for message in untranslated(catalogue)] == []


def test_translations_keep_their_placeholders(catalogue):
    def names(text):
        return {name for _text, name, _spec, _conversion in Formatter().parse(text) if name}

    assert [source for source, text in pairs(catalogue) if text and names(source) != names(text)] == []


def test_the_compiled_catalogue_is_up_to_date(catalogue):
    compiled = gettext.translation(catalogue.domain, LOCALE, [str(catalogue.locale)])
    stale = [
        each.id
        for each in catalogue
        if each.id and each.string and not each.pluralizable and compiled.gettext(each.id) != each.string
    ]
    assert stale == [], "run python -m tools.catalogues"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pages_words_are_up_to_date(language):
    catalogue = updated(language, marked()) if language in TRANSLATED else None
    stored = (LOCALE / f"{language}.json").read_text("utf-8")
    assert stored == for_the_page(language, catalogue, marked()), "run python -m tools.catalogues"


def marked_in_f_strings(source):
    strings = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.JoinedStr))
    calls = (node for string in strings for node in ast.walk(string) if isinstance(node, ast.Call))
    return [
        call.lineno
        for call in calls
        if getattr(call.func, "id", "") in KEYWORDS and isinstance(call.args[0], ast.Constant)
    ]


def test_no_message_is_marked_inside_an_f_string_where_babel_would_miss_it():
    assert marked_in_f_strings("""f"{_(name)}"\nf"{_('Hello')}!" """) == [2]
    lines = {path: marked_in_f_strings(path.read_text("utf-8")) for path in LOCALE.parent.rglob("*.py")}
    assert [f"{path}:{line}" for path, found in lines.items() for line in found] == []


def test_points_are_never_called_flekker(catalogue):
    assert [text for _source, text in pairs(catalogue) if re.search("flekk", text, re.IGNORECASE)] == []


@pytest.mark.parametrize("bold", [False, True])
def test_the_font_has_every_character(catalogue, bold):
    characters = {c for pair in pairs(catalogue) for c in "".join(pair) if not c.isspace()} | set("æøåÆØÅ")

    def drawn(character):
        return font(20, bold).render(character, True, "white").get_buffer().raw

    assert {character for character in characters if drawn(character) == drawn("\u4e00")} == set()


def test_the_language_changes_while_running():
    black = N_("Black")
    set_language("nb")
    assert (_(black), _(""), ngettext("{count} move", "{count} moves", 2)) == ("Svart", "", "{count} trekk")
    set_language("en")
    assert (_(black), ngettext("{count} move", "{count} moves", 2)) == ("Black", "{count} moves")


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="en or nb"):
        set_language("xx")


@pytest.mark.parametrize(
    ("english", "shunned"),
    [
        ("", r"trekant|motstander|\b(bær(e[rs]?)?|båret|bar)\b[^.]*\bav\b|\d\.\d"),
        (r"\b(die|dice)\b", "størst"),
        (r"disc|trap|slant", "linj"),
        (r"\b(bears?|bearing|borne|bore) .*off\b|take .* off the board", r"\bav brettet(?!\.)|\bta av\b"),
    ],
)
def test_norwegian_has_one_term_for_each_thing_and_a_decimal_comma(catalogue, english, shunned):
    about = (text for source, text in pairs(catalogue) if re.search(english, source, re.IGNORECASE))
    assert [text for text in about if re.search(shunned, text, re.IGNORECASE)] == []
