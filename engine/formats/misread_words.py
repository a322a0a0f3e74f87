"""Words that no language would write, which give away text that was read in the wrong code page."""

import re
import unicodedata
from functools import cache
from itertools import pairwise

# The letters beyond ASCII that one word may mix: an entry for each language, or for a few that are alike.
_ALPHABETS = tuple(
    frozenset(letters)
    for letters in (
        *("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíóúüñ", "áàâãçéêíóôõúü", "àèéìíòóùúçïü", "áéíóúäëïöüèâêîôû"),
        *("åæøéóäöü", "åäöéšžõü", "áðéíóúýþæö"),
        *("ąćęłńóśźż", "áčďéěíňóřšťúůýžäĺľôŕ", "áéíóöőúüű", "čćđšž", "ăâîşţșț", "çğıöşüâîûİ"),
        *("ąčęėįšųūž", "āčēģīķļņšūž"),
    )
)
_PUNCTUATION = "‘’‚“”„«»‹›–—…•·´\xad、。，．・：；！？（）「」『』【】《》～،؛؟־׳״"
_WORD = re.compile(rf"[^\s!-@\[-`{{-~{_PUNCTUATION}]+")
_QUOTE_INSIDE = re.compile(r"[A-Za-z][‚“”„‹›][A-Za-z]")
_MAY_BEGIN, _MAY_END = "¡¿©†", "™®©°²ºª†€"
_CAPITAL_AFTER = re.compile(r"^(?:Ma?c|[xX]+)")
_JOINED_WORD = re.compile(r"(?<=[a-z]{2})[À-Þ](?=[a-z]{2})")  # as in ShadowØrc
_IDEOGRAPHIC = ("CJK", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC", "FULLWIDTH")
_HEBREW_FINALS, _GREEK_FINAL = "ךםןףץ", "ς"
# How Hungarian ő, Czech ř and Turkish ı, ş and ğ come out in Windows-1252, where a Western name hardly has them.
_NOT_WESTERN = re.compile(r"õ$|ø[íá]|[aeiou]ø[aeiou]|.þý|ýþ|ðr?ý|ý[^aeiou]ý")


def count_misread_words(text: str, *, western: bool = False) -> int:
    """`western` is for text read as Windows-1252, where made-up names mix the accents of any languages."""
    words = [word for word in _WORD.findall(text) if not word.isascii()]
    # One such word may be only an odd name.
    foreign = {word for word in words if western and _NOT_WESTERN.search(word)}
    misread = sum((len(foreign) > 1 and word in foreign) or _is_misread(word, western) for word in words)
    return misread + len(_QUOTE_INSIDE.findall(text))


def _is_misread(word: str, western: bool) -> bool:
    if any(unicodedata.category(char) in ("Cc", "Co", "Cn") for char in word):
        return True
    word = word.lstrip(_MAY_BEGIN).rstrip(_MAY_END)
    if western:
        word = _JOINED_WORD.sub(lambda capital: capital[0].lower(), word)
    scripts = {_script(char) for char in word}
    if len(scripts) > 1:
        return True
    if scripts <= {""}:
        return len(set(word)) > 1  # one sign may stand alone, or be repeated
    if any(
        before.islower() and before != "ß" and after.isupper() and not (before + after).isascii()
        for before, after in pairwise(_CAPITAL_AFTER.sub("", word))
    ):
        return True
    if scripts == {"LATIN"}:
        accented = [char if char == "İ" else char.lower() for char in word if not char.isascii()]
        crowded = len(accented) > 2 and len(accented) > len(word) * 0.7
        second_capital = word[:2].isupper() and not word[1:2].isascii() and word[2:].islower()
        if western:
            # Another alphabet comes out as accents alone, where "Näïá" keeps a plain letter.
            return second_capital or (crowded and len(accented) == len(word))
        hungarian = word.endswith("õ")  # its ő in a Western code page; no language ends a word so
        return (
            crowded or hungarian or second_capital or not any(alphabet.issuperset(accented) for alphabet in _ALPHABETS)
        )
    if scripts == {"CJK"}:
        return sum(not _is_everyday(char) for char in word) * 2 > len(word)
    return scripts == {"HALFWIDTH"} or any(char in _HEBREW_FINALS + _GREEK_FINAL for char in word[:-1])


@cache
def _script(char: str) -> str:
    """Empty for a sign, which does not belong inside a word."""
    if unicodedata.category(char)[0] not in "LM":
        return ""
    script = unicodedata.name(char, " ").split(" ")[0]
    return "CJK" if script.startswith(_IDEOGRAPHIC) else script


@cache
def _is_everyday(char: str) -> bool:
    """Each national standard lists its everyday characters first, and the rare ones after them."""
    first_rare = {"gb2312": b"\xd8", "big5": b"\xc6\xa1", "euc_jp": b"\xd0"}
    codes = ((char.encode(encoding, "ignore"), limit) for encoding, limit in first_rare.items())
    return any(len(code) == 2 and code < limit for code, limit in codes)
