import subprocess
import sys

import pytest

from engine.errors import MalformedError
from engine.formats.code_pages import ENCODINGS, decode


def roster(names):
    return "name;hp\r\n" + "".join(f"{name};10\r\n" for name in names.split("|"))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", "Paweł|Anna|Bob"),
        ("cp1250", "Jiří Dvořák|Kateřina|Přemysl"),
        ("cp1250", "Győző|Gergő|László"),
        ("cp1251", "Кощей Бессмертный|Алёша Попович|Ольга"),
        ("koi8-r", "Кощей Бессмертный|Алёша Попович|Ольга"),
        ("cp1253", "Αχιλλέας|Γιώργος|Ελένη"),
        ("cp1254", "Çağrı|Kılıç|Ayşe Yılmaz"),
        ("cp1255", "אברהם|מרים|יונתן"),
        ("cp1256", "فاطمة|خالد بن الوليد|محمد"),
        ("gbk", "孙悟空|诸葛亮|王小龙|青龙剑"),
        ("big5", "孫悟空|諸葛亮|王小龍|青龍劍"),
        ("cp932", "佐藤さくら|宮本武蔵|アリス"),
        ("cp949", "홍길동|김민수|이서연|박지훈"),
        ("mac-roman", "François|Hélène|Jérôme|Chloé"),
    ],
)
def test_a_code_page_is_detected(encoding, names):
    decoded = decode(roster(names).encode(encoding))
    assert (decoded.text, decoded.guessed) == (roster(names), True)


WESTERN = (
    "Zoë|Þórr|Väinämöinen|Conceição|Cœur de lion|¿Quién?|Mª José|Do’Urden|Mörk™|£300|†Raven†|xXÐeathXx|Ðark§oul|Shädøw"
)


@pytest.mark.parametrize("names", [WESTERN, *WESTERN.split("|")])
def test_windows_1252_is_preferred_even_for_decorated_names(names):
    assert decode(roster(names).encode("cp1252")).encoding == "cp1252"


@pytest.mark.parametrize(
    "names",
    [
        "Ràgnär|José|Zoë|Hélène",
        "Thørgrìm|Mìrä|Ðårk",
        "Thørgrìm|Bjørnìr|Sørén",
        "Näïá|Ãëòn|Ïllïdåñ|Çelëñe|Nîghtmåre|Brünhìld|Mörgâná",
        "Kenjirõ|Chaøs|Leøn|ShadowØrc",
    ],
)
def test_made_up_names_that_mix_western_accents_stay_western(names):
    for some in (names, *names.split("|")):
        assert decode(roster(some).encode("cp1252")).text == roster(some)


def test_a_few_names_are_found_among_thousands_of_plain_rows():
    text = roster("|".join([*(f"Hero {number}" for number in range(9000)), "Василиса Премудрая", "Добрыня Никитич"]))
    assert decode(text.encode("cp1251")).encoding == "cp1251"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_encoding_on_offer_can_be_chosen(encoding):
    decoded = decode("name".encode(encoding), encoding)
    assert (decoded.text, decoded.guessed) == ("name", False)


@pytest.mark.parametrize(
    ("content", "encoding", "message"),
    [
        (b"name", "klingon", "no encoding named “klingon”"),
        (b"name", "zip", "no encoding named “zip”"),
        (b"name\nZo\xeb", "utf8", r"line 2 is not Unicode \(UTF-8\) text"),
        (roster("Łucja|Zoë|Søren").encode() + b"Ren\xe9;5", "", "line 5 is not Unicode"),
    ],
)
def test_text_that_cannot_be_read_is_refused_with_the_cause(content, encoding, message):
    with pytest.raises(MalformedError, match=message):
        decode(content, encoding)


def test_a_plain_file_loads_neither_library():
    script = (
        "import sys, gui.roster.page; from engine.formats.roster.import_plan import plan_import;"
        "plan_import(b'name,hp\\nZo\\xeb,5', {}); print({'chardet', 'python_calamine'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
