"""Tell what people answered to an invitation, in the five languages of the headers."""

import re

from poker.files.matching import any_of, fold
from poker.files.roster_lines import Answer

CROSSED = re.compile(r"[❌❎✖✗✘☒🚫⛔👎❓❔🤔🤷\u0336]|~[^~]+~")
EMPTY_BOX = re.compile(r"[☐□◻⬜🔲]|\[ ?\]")
_YES = (
    r"yes+|yep|yup|yeah?|y|(?:count me |deal me |checked[ -]|i'?m |i am )?in(?! \w)|definitely"
    r"|(?:i'?m |i am )?(?:going|attending|coming|playing)|(?:i'?ll |i will |will )(?:be there"
    r"|attend|play|come)|i can (?:come|play|make it)|accepted|confirmed|registered|absolutely|sure"
    r"|ja(?: klar)?|(?:ich )?(?:(?:bin )?dabei|komme)|zugesagt"
    r"|oui|presente?|je viens|j'en suis|si|me apunto|(?:yo )?voy|sim"
    r"|(?:eu )?vou|(?:estou |to )?dentro|confirmad[oa]|[✅✓✔☑👍🙋]"
)
_NO = (
    r"(?:count me |i'?m |i am )?out|(?:i )?(?:can'?t|cannot|won'?t)(?: make it| come| go| play"
    r"| be there)?|(?:i'?m |i am )?not (?:going|coming|playing|attending|this (?:time|week|one)"
    r"|tonight|for me|in)|declined?|(?:ich )?(?:bin (?:raus|nicht dabei)|kann (?:leider )?nicht)"
    r"|unavailable|apologies"
    r"|abgesagt|(?:ich )?komme nicht|(?:je ne |je )?(?:peux pas(?: venir)?|viens pas)|absente?"
    r"|no (?:puedo(?: ir)?|voy)|nao (?:posso(?: ir)?|vou)|[❌❎👎]"
)
_BARE_NO = r"no|nope|nah|nein|non|nao"
_NOTE = (
    r"(?:un|not |has )?paid|owes|cash|venmo|paypal|host(?:ing)?|dealer|dealing|bringing|brings"
    r"|(?:(?:will|i'll) be |running |a bit )?late|(?:will|i'll) (?:bring|pay)|arriv(?:ing|es)"
    r"|bezahlt|bringt|paye|apporte|pagado|pago|trae|traz"
)
# They are tried in this order, since "can't say, maybe" is not a no.
_NOT_YES: dict[Answer, re.Pattern[str]] = {
    "reserve": any_of(
        r"wait(?:ing)? ?-?list(?:ed)?|reserves?|alternates|subs|standby|warteliste"
        r"|(?:liste d'|en )?attente|(?:lista de )?espera"
    ),
    "maybe": any_of(
        r"maybes?|might|probably|possibly|unsure|not sure|tb[cd]|tentative|interested|^if"
        r"|vielleicht|peut-etre|quizas?|talvez"
    ),
    "unclear": any_of(r"no (?:response|reply|answer)|not respon[a-z]+|invited|pending|awaiting"),
    "no": any_of(
        rf"^(?:{_BARE_NO}|n|false|0)(?=$|[,.!])|^(?:{_NO}|away|sick|sorry)|can'?t|cannot|won'?t"
        r"|unable|not (?:going|coming|playing|this)|no show|cancell?ed|dropped|withdr[ae]wn?|nicht"
        r"|regrets|not available|absagen|excuses|ausentes"
    ),
}
_YES_OR_NOTE = re.compile(rf"(?:{_YES}|true|1|x|ok|{_NOTE})(?![a-z\d])")
_COURTESY = any_of(
    r"please|pls|thanks?(?: you)?|thx|cheers|sorry|sadly|unfortunately|afraid|hi|hey|all|guys|mate"
    r"|lads|too|also|as well|(?:for )?(?:tonight|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)"
    r"day)|(?<!not )this (?:week|time)|see you(?: there| then)?|can'?t wait|have fun|danke|leider"
    r"|merci|desolee?|gracias|lo siento|obrigad[oa]"
    r"|after all|in the end|any ?more|doch|finalement|al final|afinal"
)
_SECOND_THOUGHTS = any_of(r"but|if|unless|until|till|before|after|yet|wait|aber|mais|pero|mas|\d")
_YES_HEADING = re.compile(r"in|playing|going|coming|attending|confirmed|available|so far|dabei")
_CLEAR_YES = re.compile(rf"(?:(?>(?:{_YES})(?![a-z])) ?)+")
_CLEAR_NO = re.compile(rf"(?:(?>(?:{_NO}|{_BARE_NO})(?![a-z])) ?)+")


def answer_in(text: str) -> Answer:
    """Return the answer in a cell or a remark. A harmless note, such as "paid", is a yes."""
    folded = fold(text)
    for answer, pattern in _NOT_YES.items():
        if pattern.search(folded):
            return answer
    if CROSSED.search(text) or EMPTY_BOX.search(text) or re.search(r"\+ ?\d", text):
        return "unclear"
    return "yes" if _YES_OR_NOTE.match(folded) else ""


def is_unsure(text: str) -> bool:
    return answer_in(text) not in ("", "yes")


def heading_answer(text: str) -> Answer:
    """Return the answer of those under a heading such as "Reserves:", or "" if it gives none."""
    words = fold(re.sub(r"\(\d+\)|[^\w'’ -]|--+", " ", text))
    if _YES_HEADING.fullmatch(words):
        return "yes"
    if text.rstrip("*_").endswith(":"):
        return "" if words.startswith("deal") else answer_in(words)  # A dealer may not play.
    is_bare = len(words) > 1 and any(pattern.fullmatch(words) for pattern in _NOT_YES.values())
    return answer_in(words) if is_bare else ""


def clear_answer(message: str) -> Answer:
    """Return a chat message's answer. It is a yes or a no only if it can mean nothing else."""
    text = _COURTESY.sub("", fold(message))
    parts = (re.sub(r"[^\w'+?✅✓✔☑👍🙋❌❎👎]+", " ", p) for p in re.split(r"[,.!;]| - ", text))
    first, *rest = [part.replace("' ", " ").strip() for part in parts if part.strip()] or [""]
    if (answer := answer_in(message)) in ("maybe", "reserve"):
        return answer
    if "?" in message or "🤔" in message or "🤷" in message:
        return "unclear"
    if all(_CLEAR_YES.fullmatch(part) for part in (first, *rest)) and not CROSSED.search(message):
        return "yes"
    # "Can't come, working late" gives a reason. "No, it starts at eight" is about something else.
    reason = " ".join(part for part in rest if not _CLEAR_NO.fullmatch(part))
    is_retracted = _SECOND_THOUGHTS.search(reason) or any(map(_YES_OR_NOTE.match, rest))
    is_no = _CLEAR_NO.fullmatch(first) and not (reason and re.fullmatch(_BARE_NO, first))
    return "no" if is_no and not is_retracted else "unclear"
