import pytest

from companion.language import number_text, set_language
from companion.text import phrase


@pytest.mark.parametrize(
    ("value", "spec", "in_english", "in_norwegian"),
    [
        (0.218, ".3f", "0.218", "0,218"),
        (0.261, "+.3f", "+0.261", "+0,261"),
        (-8, "+.0f", "−8", "−8"),
        (-0.0004, "+.3f", "0.000", "0,000"),
        (100, "+.0f", "+100", "+100"),
        (0.574, ".1%", "57.4%", "57,4\N{NO-BREAK SPACE}%"),
    ],
)
def test_a_figure_is_written_in_the_language_of_the_moment(value, spec, in_english, in_norwegian):
    kept = phrase(f"{{value:{spec}}}.", value=value)
    assert (number_text(value, spec), str(kept)) == (in_english, in_english + ".")
    set_language("nb")
    assert (number_text(value, spec), str(kept)) == (in_norwegian, in_norwegian + ".")
