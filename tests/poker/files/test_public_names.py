"""Programs written against release 0.1 import these names, so they must stay as they are."""

import inspect
from importlib import import_module

import pytest

from poker.files.lines import Line
from poker.files.roster_lines import NameLine
from poker.files.rosters import read_roster
from poker.files.saves import Save, read_save
from poker.files.structures import Structure, read_structure
from tests.saves import REBUY_NIGHT, save

ARGUMENTS = {
    "structures.read_structure": "data",
    "structures.Structure": "lines big_blind_ante",
    "lines.Line": "row source kind small_blind big_blind ante limits minutes reason doubt",
    "structure_export.write_structure": "schedule antes",
    "rosters.read_roster": "data",
    "roster_lines.NameLine": "row source name email reason doubt",
    "saves.read_save": "data",
    "saves.Save": "title league began_ms ended_ms runs schedule remarks",
    "saves.Run": "key name buys add_ons place prize",
    "saves.Buy": "at_ms amount bounty rake chips out",
    "saves.Bust": "at_ms level by",
    "sheets.read_sheets": "data",
    "rows.Sheet": "name rows aligned",
    "rows.Row": "number cells source",
    "tdt.parse": "data",
    "phh.read_hands": "data",
    "phh.finishing_stacks": "record",
    "phh_export.record": "setup events board stacks",
    "names.parse_names": "text",
    "names.clean_name": "text",
    "names.one_line": "text",
    "names.name_key": "name",
    "names.is_numbered": "name",
    "names.namesake": "name taken",
}
CONSTANTS = ["phh.Record", "rows.MAX_BYTES", "rows.MAX_TEXT_BYTES", "names.MAX_NAMES"]


def find(path):
    module, name = path.split(".")
    return getattr(import_module(f"poker.files.{module}"), name)


@pytest.mark.parametrize("path", ARGUMENTS)
def test_arguments_keep_their_names_and_order_and_new_ones_are_optional(path):
    released = ARGUMENTS[path].split()
    parameters = list(inspect.signature(find(path)).parameters.values())
    kept, added = parameters[: len(released)], parameters[len(released) :]
    assert [p.name for p in kept if p.kind is p.POSITIONAL_OR_KEYWORD] == released
    assert [p.name for p in added if p.default is p.empty] == []


@pytest.mark.parametrize("path", CONSTANTS)
def test_constants_can_be_imported(path):
    assert find(path)


def test_the_readers_return_the_public_classes():
    level = Line(1, "25/50", "level", 25, 50)
    assert read_structure(b"25/50") == Structure([level], big_blind_ante=False)
    assert read_roster(b"Ann\nBo") == [NameLine(1, "Ann", "Ann"), NameLine(2, "Bo", "Bo")]
    assert isinstance(read_save(save(REBUY_NIGHT)), Save)
