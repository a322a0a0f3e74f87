"""Final Fantasy XIV's two kinds of roll, in its four languages."""

from engine.dice.chat import faces
from engine.dice.chat.roll_format import NAME, Format

_SIDES, _FACE = r"(?P<sides>\d++)", r"(?P<faces>\d++)"
# (Party), ((Alliance)), and every other channel as [FC]<Name> or [CWLS2]<Name>.
_SPEAKER = rf"(?:(?:\(\(? ?|\[[^\[\]]{{1,20}}+\] ?< ?){NAME} ?(?:\)\)?|>) ?)?"

_RANDOM = (
    ("Random!", rf"Random! (?:You roll|{NAME} rolls) an? {_FACE}(?: ?\(out of {_SIDES}\))?\.?"),
    ("gewürfelt", rf"(?:Du hast|{NAME} hat) (?:mit dem {_SIDES}-seitigen Würfel )?eine {_FACE} gewürfelt[.!]?"),
    (
        "Lancer d",
        rf"Lancer d(?:['’]un|e) dé(?: \(?{_SIDES}\)?)? ?! (?:Vous obtenez|{NAME} obtient) (?:un )?{_FACE} ?[.!]?",
    ),
    ("ダイス", rf"(?:{_SIDES}面)?ダイス[！!] ?{NAME}は、 ?{_FACE}を出した[！!。]?"),
)
_DICE = (
    ("Random!|Würfeln!", rf"{_SPEAKER}(?:Random|Würfeln)! (?:\(1-{_SIDES}\) ?)?{_FACE}\.?"),
    ("Lancer d", rf"{_SPEAKER}Lancer d(?:['’]un|e) dé(?: \(?{_SIDES}\)?)? ?! {_FACE}\.?"),
    # In Japanese a name in angle brackets may stand without a channel.
    (
        "ダイス",
        rf"(?:(?:\(\(?|(?:\[[^\[\]]{{1,20}}+\])?<) ?{NAME} ?(?:\)\)?|>) ?)?ダイス[！!] ?(?:MAX{_SIDES} )?{_FACE}",
    ),
)

FINAL_FANTASY = tuple(
    Format(
        f"Final Fantasy XIV, {command}",
        cue,
        shape,
        advice=f"Roll with {command}{{limit}}, once for each die.",
        read=faces.sided,
        from_bot=False,
    )
    for command, languages in (("/random", _RANDOM), ("/dice", _DICE))
    for cue, shape in languages
)
