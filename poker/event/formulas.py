"""Read and work out a league's own points formula, typed as in a spreadsheet or as in Python."""

import ast
import math
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from simpleeval import SimpleEval

from poker.figures import decimal, figure, filled, marks
from poker.refusal import Refusal
from poker.words import listed, ordinal


class Figures(NamedTuple):
    """What a formula may use. Money is in the major unit, such as dollars."""

    players: float
    place: float
    buy_in: float
    spent: float
    prize: float = 0
    knockouts: float = 0
    rebuys: float = 0


class Formula(NamedTuple):
    tree: ast.expr
    names: frozenset[str]  # the figures that it uses

    def value(self, figures: Figures) -> float:
        """The points for these figures, or a `Refusal` that names the place and the figures."""
        names = {name: float(figure) for name, figure in figures._asdict().items()}
        try:
            value = SimpleEval(_OPERATORS, _FUNCTIONS, names).eval("", self.tree)
            if abs(value) > MOST_POINTS:
                raise _Impossible(f"gives more than {figure(MOST_POINTS)} points, plus or minus,")
            return float(value)
        except ZeroDivisionError:
            fault = "divides by zero"
        except OverflowError:
            fault = "makes a number that is too large"
        except _Impossible as impossible:
            fault = str(impossible)
        named = self.names - {"place"}
        used = [filled("{n} is {x:,.12g}", n=n, x=x) for n, x in names.items() if n in named]
        where = f", where {listed(used)}" if used else ""
        raise Refusal(f"The formula {fault} for {ordinal(int(figures.place))} place{where}.")


class _Impossible(Exception):
    """A sum that has no answer. The message follows the words "The formula"."""


MOST_POINTS = 1_000_000_000
LONGEST = 400
_DEEPEST = 100
# Decimals past this are the noise of binary fractions, by which 0.29 * 100 is less than 29.
_DECIMALS = 9

_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?)"
    # A % after a number is a percentage, unless a figure follows it, which makes it a remainder.
    r"(?P<per_cent> ?%(?! ?(?!(?:if|else|and|or)\b)[\w.(]))?"
    r"|(?P<word>\w+)|(?P<sign>\*\*|//|[<>=!]=|<>|[-+*/%^<>=(),×÷−≤≥≠])|\S"
)
_SPELLINGS = {
    **{"^": "**", "=": "==", "<>": "!=", "×": "*", "÷": "/", "−": "-"},
    **{"≤": "<=", "≥": ">=", "≠": "!="},
}
_SPREADSHEET_WORDS = ("if", "and", "or", "not")
_CONDITIONAL = "Write a condition like IF(place = 1, 10, 5)."
_UNREADABLE = (
    "The formula cannot be read. Check for a missing sign or figure, as in 2 * (players - place)."
)


def rounded(number: float, decimals: float = 0) -> float:
    """Round as a spreadsheet does, so that a half goes away from zero."""
    if decimals not in range(-_DECIMALS, _DECIMALS + 1):
        raise _Impossible(f"rounds to {decimal(decimals, 6, trimmed=True)} decimals")
    size = math.floor(round(abs(number) * 10.0**decimals, _DECIMALS) + 0.5)
    return math.copysign(size / 10.0**decimals, number)


def _sqrt(number: float) -> float:
    if round(number, _DECIMALS) < 0:
        raise _Impossible("takes the square root of a negative number")
    return math.sqrt(max(number, 0))


def _log10(number: float) -> float:
    if number <= 0:
        raise _Impossible(f"takes log10 of {'a negative number' if number else 'zero'}")
    return math.log10(number)


def _power(base: float, exponent: float) -> float:
    if base < 0 and exponent % 1:
        raise _Impossible("takes a root of a negative number")
    try:
        return float(float(base) ** exponent)
    except OverflowError:
        raise _Impossible("has a power that is too large") from None


def _quotient(number: float, divisor: float) -> float:
    return math.floor(round(number / divisor, _DECIMALS))


def _remainder(number: float, divisor: float) -> float:
    return number - divisor * _quotient(number, divisor)


def _finite(sum_of: Callable[[float, float], float]) -> Callable[[float, float], float]:
    def checked(left: float, right: float) -> float:
        if not math.isfinite(result := float(sum_of(left, right))):
            raise OverflowError
        return result

    return checked


def _without_noise(compare: Callable[[float, float], bool]) -> Callable[[float, float], bool]:
    return lambda left, right: compare(round(left - right, _DECIMALS), 0)


_OPERATORS = {
    ast.Add: _finite(operator.add),
    ast.Sub: _finite(operator.sub),
    ast.Mult: _finite(operator.mul),
    ast.Div: _finite(operator.truediv),
    ast.FloorDiv: _finite(_quotient),
    ast.Mod: _finite(_remainder),
    ast.Pow: _power,
    ast.Eq: _without_noise(operator.eq),
    ast.NotEq: _without_noise(operator.ne),
    ast.Lt: _without_noise(operator.lt),
    ast.LtE: _without_noise(operator.le),
    ast.Gt: _without_noise(operator.gt),
    ast.GtE: _without_noise(operator.ge),
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
}
_FUNCTIONS = {"sqrt": _sqrt, "log10": _log10, "min": min, "max": max, "round": rounded}
# For each function, the least and the most figures that it takes, and an example.
_USES = {
    "sqrt": (1, 1, "sqrt(players)"),
    "log10": (1, 1, "log10(players)"),
    "min": (2, LONGEST, "min(knockouts, 3)"),
    "max": (2, LONGEST, "max(10 - place, 1)"),
    "round": (1, 2, "round(players / place) or round(players / place, 1)"),
    "IF": (3, 3, "IF(place = 1, 10, 5)"),
    "AND": (2, LONGEST, "AND(place <= 3, rebuys = 0)"),
    "OR": (2, LONGEST, "OR(place <= 3, knockouts > 0)"),
    "NOT": (1, 1, "NOT(place = 1)"),
}


@lru_cache(maxsize=64)
def parse(text: str) -> Formula:
    """Check all that can be checked without figures, in every branch of a condition."""
    if len(text) > LONGEST:
        raise Refusal(f"The formula has {figure(len(text))} characters, and the most is {LONGEST}.")
    tokens = _tokens(" ".join(text.lower().split()).removeprefix("="))
    if not tokens:
        raise Refusal("The formula is blank. Type one like players - place + 1.")
    if tokens.count("(") != tokens.count(")"):
        raise Refusal("The formula’s brackets do not match. Each ( needs a ).")
    try:
        tree = ast.parse(" ".join(tokens), mode="eval").body
    except (SyntaxError, MemoryError):  # The parser runs out of room in very deep brackets.
        has_condition = "if" in tokens or "else" in tokens or "IF" in tokens
        raise Refusal(f"{_UNREADABLE} {_CONDITIONAL}" if has_condition else _UNREADABLE) from None
    return Formula(_checked(tree, 0), frozenset(tokens) & frozenset(Figures._fields))


def require_plain_figures(text: str) -> None:
    """Ask about a figure that means something else in the way of writing that is in force.

    A formula is stored as it was typed, so its own decimal mark is a point in every house.
    """
    if marks().decimal == "," and (found := re.search(r"([0-9]+),([0-9]+)", text)):
        raise Refusal(
            f'In a formula, "{found[0]}" could be one figure or two. '
            f"Write {found[1]}.{found[2]} for one, or {found[1]}, {found[2]} for two."
        )
    thousands = re.search(r"(?<![0-9.])([1-9][0-9]{0,2})\.([0-9]{3})(?![0-9])", text)
    if marks().group == "." and thousands:
        raise Refusal(
            f'In a formula, a point marks the decimals, so "{thousands[0]}" is unclear. '
            f"Write {thousands[1]}{thousands[2]} for thousands, or {thousands[0]}0 for decimals."
        )


def _tokens(text: str) -> list[str]:
    """The formula's words, signs and numbers, as Python spells them."""
    if re.search(r"[0-9],0[0-9]{2}", text):
        raise Refusal("In a formula, commas separate the figures. Write 1000, not 1,000.")
    tokens: list[str] = []
    follows_a_value = False
    for found in _TOKEN.finditer(text):
        token, is_called = found[0], text[found.end() :].lstrip().startswith("(")
        if found["number"]:
            number = float(found["number"]) / (100 if found["per_cent"] else 1)
            if not math.isfinite(number):
                raise Refusal(f"The number {found['number'][:20]} in the formula is too large.")
            token = repr(number)
        elif token in _SPREADSHEET_WORDS and is_called and not follows_a_value:
            token = token.upper()  # It is a spreadsheet's function, and not Python's keyword.
        elif found["sign"]:
            token = _SPELLINGS.get(token, token)
        elif token not in (*Figures._fields, *_FUNCTIONS, *_SPREADSHEET_WORDS, "else"):
            raise _unknown(token, is_word=bool(found["word"]))
        tokens.append(token)
        follows_a_value = bool(found["number"]) or token in (")", *Figures._fields)
    return tokens


def _unknown(token: str, *, is_word: bool) -> Refusal:
    if is_word:
        return Refusal(
            f'The formula has an unknown name, "{token[:30]}". '
            f"It can use {listed(Figures._fields)}, with {listed([*_FUNCTIONS, 'IF'])}."
        )
    if token in "?:":
        return Refusal(f'A formula cannot have "{token}". {_CONDITIONAL}')
    shown = token if token.isprintable() else ascii(token).strip("'")
    return Refusal(
        f'A formula cannot have "{shown}". Use + - * / ^ and round brackets, with a point in '
        "decimals and a comma between a function’s figures."
    )


def _checked(node: ast.expr, depth: int) -> ast.expr:
    """Allow only sums, comparisons and conditions. A spreadsheet's logic becomes Python's own."""
    if depth > _DEEPEST:
        raise Refusal(f"The formula is more than {_DEEPEST} steps deep. Make it simpler.")

    def inner(*nodes: ast.expr) -> list[ast.expr]:
        return [_checked(each, depth + 1) for each in nodes]

    match node:
        case ast.Constant():
            return node
        case ast.Name(name) if name in Figures._fields:
            return node
        case ast.BinOp(left, sign, right):
            left, right = inner(left, right)
            return ast.BinOp(left, sign, right)
        case ast.UnaryOp(prefix, operand):
            return ast.UnaryOp(prefix, *inner(operand))
        case ast.BoolOp(word, values):
            return ast.BoolOp(word, inner(*values))
        case ast.Compare(left, signs, others):
            return ast.Compare(inner(left)[0], signs, inner(*others))
        case ast.IfExp(test, body, otherwise):
            return ast.IfExp(*inner(test, body, otherwise))
        case ast.Call(ast.Name(name), given, []) if name in _USES:
            return _call(name, inner(*given))
        case ast.Name(name):
            return _call(name, [])  # a function without its brackets
        case ast.Tuple([_, *_]):
            raise Refusal(
                "The formula has a comma outside a function. Write 1.5 or 1500 with none."
            )
    raise Refusal(_UNREADABLE)


def _call(name: str, given: list[ast.expr]) -> ast.expr:
    least, most, example = _USES[name]
    if not least <= len(given) <= most:
        raise Refusal(f"The formula uses {name} wrongly. Write it like {example}.")
    if name == "IF":
        return ast.IfExp(*given)
    if name in ("AND", "OR"):
        test = ast.BoolOp(ast.And() if name == "AND" else ast.Or(), given)
        return ast.IfExp(test, ast.Constant(1.0), ast.Constant(0.0))
    if name == "NOT":
        return ast.UnaryOp(ast.Not(), *given)
    return ast.Call(ast.Name(name), given, [])
