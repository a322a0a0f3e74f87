"""How each chat program prints a roll. To add a bot, add one entry to FORMATS.

Patterns see tidied text. To stay fast on any paste they are anchored, and every repeat is bounded or possessive.
"""

from engine.dice.chat import faces
from engine.dice.chat.final_fantasy import FINAL_FANTASY
from engine.dice.chat.roll_format import NAME, WHO, Format
from engine.dice.chat.tidying import STAMP

_TO = rf"(?:(?P<addressee>{WHO}): )?"
_DICE = r"(?=[-+\d (]{0,20}+[dD][\d%F])"  # what follows starts like a formula
_FORMULA = rf"{_DICE}(?P<formula>[^:=\t]{{1,160}}+)"
_SUM = r"[-+*/\d ]++"
_TOTAL = r"(?P<total>-?\d++)"
_WOW_VERB = (
    r"(?: rolls | würfelt\. Ergebnis: | tira los dados y obtiene | obtient un | tira | выбрасывает "
    r"| ?님이 주사위를 굴려 | ?[掷擲]出 ?)"
)
_AVRAE_MENTION = r"(?:@(?P<name>[^:<>\t]{1,64}?)(?: ?🎲)?\t(?:Rolling \d++ iterations\.*+\t)?)?"
_AVRAE_WORKING = rf"{_DICE}(?=[^(\t]{{1,40}}+\([\d~])(?P<working>[^:=\t]++)"
_AVRAE_ADVICE = "Roll with !r 4{die} for four dice, or !r 1{die} for one."
_LIMNORIA_ADVICE = "Roll with dice 4{die} for four dice, and add no bonus."

FORMATS = (
    Format(
        "World of Warcraft",
        cue=r"-\d++[)）]",
        shape=(
            rf"{NAME}{_WOW_VERB}(?P<face>\d++)(?:[이가] 나왔습니다)?\.? ?"
            r"[(（](?P<low>\d++)-(?P<high>\d++)[)）][.。]?"
        ),
        advice="Roll with /roll {limits}, once for each die.",
        read=faces.in_range,
        from_bot=False,
    ),
    Format(
        "Total RP 3",
        cue=" and got ",
        shape=rf"(?:You|{NAME}) rolled (?P<count>\d++)x ?(?P<formula>d[-+\d ]{{1,20}}?) and got {_TOTAL}[.!]?",
        advice="Roll with /trp3 roll 1{die}, once for each die.",
        read=faces.total_rp,
        from_bot=False,
    ),
    *FINAL_FANTASY,
    Format(
        "AOL and AIM",
        cue="-sided di",
        shape=(
            rf"(?:OnlineHost(?: \({STAMP}\))?: ?)?{NAME} rolled (?P<count>\d++) (?P<sides>\d++)-sided dic?e:"
            r"(?P<faces>[\d ]++)\.?"
        ),
        advice="Roll with //roll-dice4-sides{sides} for four dice.",
        read=faces.sided,
        from_bot=False,
    ),
    Format(
        "GameServ",
        cue="<Total:",
        shape=(
            rf"{NAME} rolled {_FORMULA}:(?P<faces>[\d ]++)"
            rf"<Total: (?:(?P<sum>\d++) ?\((?P<bonus>{_SUM})\) = )?{_TOTAL}>"
        ),
        advice="Roll with !roll 4{die} for four dice.",
        read=faces.gameserv,
    ),
    Format(
        "DiceServ",
        cue=r"<(?:Exr|R)oll ",
        shape=(
            rf"<(?:Exr|R)oll(?: for {NAME})? \[(?:(?P<times>\d++)~)?(?P<formula>[^\]]{{1,160}}+)\]: "
            r"(?P<results>[^<>]++)>.*"
        ),
        advice="Roll with !exroll 4{die}, which lists each die.",
        read=faces.diceserv,
    ),
    Format(
        "Sopel",
        cue=r"\[dice\] ",
        shape=rf"{_TO}\[dice\] {_FORMULA}: (?P<working>[^=]++)= {_TOTAL}(?: .*)?",
        advice="Roll with .roll 4{die} for four dice.",
        doubt=faces.grouped_by_sopel,
    ),
    Format(
        "Avrae, one roll",
        cue=r"\tTotal:|Result: ",
        spans=r"@[^:<>\n@]{1,64}?🎲\n|\nTotal:(?= -?\d)",
        shape=(
            rf"{_AVRAE_MENTION}(?:Result: |[^:<>\[\t]{{1,64}}+: (?=[^\t]*+\tTotal:)){_AVRAE_WORKING}"
            rf"(?:(?:\tTotal:|=) {_TOTAL})?"
        ),
        advice=_AVRAE_ADVICE,
        read=faces.avrae,
        tagged_names=True,
    ),
    Format(
        "Avrae, repeated rolls",
        cue=r"\)[-+\d ]{0,40}+= ",
        spans=r"@[^:<>\n@]{1,64}+\nRolling \d++ iterations\.*+\n",
        shape=rf"{_AVRAE_MENTION}{_AVRAE_WORKING}= {_TOTAL}",
        advice=_AVRAE_ADVICE,
        read=faces.avrae,
        tagged_names=True,
        names_once=True,
    ),
    Format(
        "Dice Maiden",
        cue="Request: ",
        shape=(
            rf"(?:🎲 ?)?(?:{NAME} )??Request: (?P<formula>[^:]{{1,160}}?) Roll: (?P<working>[^=R]++)"
            rf"(?:=|Result:) {_TOTAL}(?: .*)?"
        ),
        advice="Roll with /roll ul 4{die} for four dice.",
        read=faces.dice_maiden,
        doubt=faces.sorted_by_dice_maiden,
        tagged_names=True,
    ),
    Format(
        "Rollem",
        cue="⟵",
        shape=rf"(?:@{NAME},? )?(?:'[^']{{1,80}}+', )?{_TOTAL} ⟵ (?P<working>\[[^:\t]{{1,300}}+)",
        advice="Roll with 1{die}, once for each die.",
        read=faces.rollem,
        doubt=faces.sorted_by_rollem,
        tagged_names=True,
    ),
    Format(
        "F-Chat",
        cue=rf" rolls {_DICE}",
        shape=rf"(?:🎲 ?)?{NAME} rolls {_FORMULA}: (?P<working>{_SUM})(?:= {_TOTAL})?",
        advice="Name each die, as in /roll 1{die}+1{die}+1{die}+1{die}.",
        from_bot=False,
    ),
    Format(
        "Roll20",
        cue=r"\t=",
        spans=rf"(?::\n)?rolling {_DICE}[^\n]{{1,160}}+(?:\n[-+*/()\d ]{{1,40}}+){{1,200}}+\n=(?: ?\n)?",
        shape=rf"(?:{NAME}:[ \t]?)?rolling {_FORMULA}\t(?P<working>[^=]++)=[ \t]?{_TOTAL}",
        advice="Roll with /roll 4{die} for four dice.",
        read=faces.roll20,
        from_bot=False,
        names_once=True,
    ),
    Format(
        "Foundry",
        cue=rf" = {_SUM}= ",
        spans=rf"\[{STAMP}\] [^:<>\n]{{1,64}}+\n-?\d++\n{_DICE}(?=[^=\n]{{1,160}}+= {_SUM}= )",
        shape=rf"(?:{NAME}\t-?\d++\t)?{_FORMULA}= (?P<working>{_SUM})= {_TOTAL}",
        advice="Name each die, as in /roll 1{die}+1{die}+1{die}+1{die}.",
        read=faces.foundry,
        from_bot=False,
        named_by_heading=True,
    ),
    Format(
        "Limnoria",
        cue=r" and \d++$",
        shape=rf"{_TO}(?P<faces>\d++(?:, \d++)*+,? and \d++)",
        advice=_LIMNORIA_ADVICE,
        read=faces.listed,
        doubt=faces.no_die_named,
        names_die=False,
    ),
    Format(
        "Limnoria's single die, or numbers typed after a name",
        cue=r": \d[\d ,]*+$",
        shape=(
            r"(?!Total:|Result:|[^:]{0,64}? (?:roll|\d*+d\d))(?=(?:[^ :]++ ?){1,3}+:)"  # a short name, not a sentence
            rf"(?P<addressee>{WHO}): (?P<faces>\d++(?:(?:, ?| )\d++)*+)"
        ),
        advice=_LIMNORIA_ADVICE,
        read=faces.listed,
        doubt=faces.no_die_named,
        names_die=False,
        last_resort=True,
    ),
    Format(
        "Numbers typed among talk",
        cue=r"^\d++[ ,][\d ,]++$",
        shape=r"(?P<faces>\d++(?:(?:, ?| )\d++)++)",
        advice="Give each die as it was rolled, with no bonus added.",
        read=faces.listed,
        doubt=faces.no_die_named,
        from_bot=False,
        names_die=False,
        last_resort=True,
    ),
)
