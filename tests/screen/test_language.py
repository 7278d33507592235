import gettext
import re
from string import Formatter

import pytest

from companion.language import DOMAINS, LOCALE, N_, _, ngettext, set_language
from companion.screen.kit.lettering import font
from tools.catalogues import TRANSLATED, untranslated, updated


@pytest.fixture(
    scope="module", params=[(d, language) for d in DOMAINS for language in TRANSLATED], ids="-".join
)
def catalogue(request):
    return updated(*request.param)


def pairs(catalogue):
    for message in catalogue:
        if message.pluralizable:
            yield from zip(message.id, message.string, strict=True)
        elif message.id:
            yield message.id, message.string or ""


def test_every_message_is_translated(catalogue):
    assert len(catalogue) > 100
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


def test_points_are_never_called_flekker(catalogue):
    assert [text for _source, text in pairs(catalogue) if re.search("flekk", text, re.IGNORECASE)] == []


@pytest.mark.parametrize("bold", [False, True])
def test_the_font_has_every_character(catalogue, bold):
    characters = {c for pair in pairs(catalogue) for c in "".join(pair) if not c.isspace()} | set("æøåÆØÅ")

    def drawn(character):
        return font(20, bold).render(character, True, "white").get_buffer().raw

    assert {character for character in characters if drawn(character) == drawn("\u4e00")} == set()


def test_the_language_changes_while_running():
    marked = N_("Black")
    set_language("nb")
    assert (_(marked), _(""), ngettext("{count} move", "{count} moves", 2)) == ("Svart", "", "{count} trekk")
    set_language("en")
    assert (_(marked), ngettext("{count} move", "{count} moves", 2)) == ("Black", "{count} moves")


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="en or nb"):
        set_language("xx")
