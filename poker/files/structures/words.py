"""Patterns for the words of blind structures in English, German, French, Spanish and Portuguese."""

import re

from poker.files.matching import any_of

LEVEL = (
    r"levels?|lvl|lev|lv|rounds?|rd|stufen?|runden?|niveaux?|niv|nivel(?:es)?|niveis|ronda|rodada"
)
MINUTES = r"minut(?:es?|en|os?)|mins?|mn"
HOURS = r"hours?|hrs?|h|std|stunden?|heures?|horas?"
SECONDS = r"seconds?|secs?|sek(?:unden)?|secondes?|seg(?:undos)?"
BLINDS = r"blinds?|blindes?|ciegas?|cegas?|stakes"
SMALL = r"small ?(?:blinds?)?|sm|sb|s\.b|little|kleiner?|petite?s?|pb|pequen[ao]s?|chica|cp"
BIG = r"big ?(?:blinds?)?|bb|b\.b|large|gross(?:e[rs]?)?|gb|grandes?|cg"
ANTE = r"antes?|bba|bbante|antees?"
COUNTED = r"players|people|tables|places|[ap]m|spieler|joueurs|jugadores|jogadores"  # 8-10 players

TIME = re.compile("time|zeit|temps|tiempo|tempo")  # a length, or a running time
DURATION = any_of(
    rf"duration|dur|length|time|[a-z]*dauer|[a-z]*zeit|lange|duree|temps|duracion|tiempo|duracao"
    rf"|tempo|{MINUTES}|{SECONDS}|hours"
)
BREAK = any_of(
    r"breaks?|brk|b r e a k|[a-z]{0,12}pause|pausa|descanso|intervalo|receso|intermission"
    r"|interval|recess|dinner|lunch|supper|abendessen|diner|repas|cena|jantar|almoco|entracte"
)
AFTER_BREAK = re.compile(rf"(?:after (?:the )?(?:[a-z\d]+ )?|post[ -]){BREAK.pattern}")
COLOUR_UP = any_of(r"colou?r ?-?up|chip ?-?(?:up|race)|race ?-?off")
# These words show that a row only mentions a break, as in "break after level 4".
REMARK = any_of(
    r"after|post|before|until|every|each|then|follow(?:s|ed|ing)|next|no|are|will|breaks|at the"
    r"|nach|vor|alle|danach|bis|apres|avant|toutes|tous|puis|chaque|despues|antes d[eoa]l?|cada"
    r"|tras|hasta|apos|depois|ate"
)
OTHER_TABLE = any_of(
    r"pay ?-?outs?|prizes?|places?|position|finish|colou?rs?(?! ?-?up)|denominations?|values?"
    r"|chip set|platz|preise?|preisgeld|auszahlung|gewinne?|gains?|prix|premios?|premiacao|puesto"
    r"|lugar|posicao|players|rank"
)
SETTING = any_of(
    r"buy ?-?ins?|re-?buys?|add ?-?ons?|stacks?|chips|entry|fee|players|total|start(?:s|ing)?"
    r"|opening|date|pay ?-?outs?|prizes?|bounty|registration|reg|page|tel|phone|call|spieler"
    r"|joueurs|totals|sum|summe|gesamt|average|clock|bank"
)
OCCASION = any_of(
    r"game|night|party|poker[a-z]*|tourn[a-z]+|turnier|torne[a-z]+|league|cup|open house|christmas"
    r"|xmas|halloween|birthday|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
)
BIG_BLIND_ANTE = any_of(rf"bba|bbante|(?:{BIG})[ -]?antes?|antes? \(?(?:de la |do )?(?:bb|big)")
WITH_BIG_BLIND_ANTE = re.compile(rf"\d[k\W]*(?:with |plus |a )*{BIG_BLIND_ANTE.pattern}(?! [a-z])")
ANY_ANTE = any_of(r"antes?(?! d[eoa]l?\b)|bba|bbante")  # "Antes de" is Spanish for "before".
EVERY_PLAYER = any_of(r"(?:each|every|per) player")
YES = re.compile(r"true|yes|y|x|1|ja|wahr|oui|vrai|si|sim|verdadero|verdadeiro|[✓✔]")
NOTHING = re.compile(
    r"[-./ ]*|0+|n/?a|none|null|nil|no(?: antes?)?|x|false|keine?|ohne|nein|sans|non|aucune?"
    r"|sin(?: ante)?|sem(?: ante)?|nao"
)
HOUR_HEADING = re.compile(
    r"\W*(?:\d\d?(?:[:.]\d\d)? ?(?:-|to)? ?)?\d\d?(?:[:.]\d\d)? ?(?:[ap]\.?m|uhr|o'clock)\b\D*"
    rf"|\W*(?:[12]\d ?h|(?:{HOURS}|day) #?\d|\d(?:st|nd|rd|th|\.) (?:{HOURS}))\W*"
)
