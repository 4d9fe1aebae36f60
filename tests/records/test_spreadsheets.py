import io

import pytest
from openpyxl import load_workbook

from records import spreadsheets


@pytest.mark.parametrize("forbidden", "\x00\x08\x0b\x1f\ud800\udfff\ufffe\uffff", ids=ascii)
def test_an_xlsx_opens_whatever_a_cell_holds(forbidden):
    content = spreadsheets.as_xlsx([["Player", f"A{forbidden}"], [f"Zoë{forbidden}\t😀", 7]])
    rows = list(load_workbook(io.BytesIO(content)).active.values)
    assert rows == [("Player", "A\ufffd"), ("Zoë\ufffd\t😀", 7)]


def test_an_xlsx_does_not_search_all_its_cells_for_each_row(monkeypatch):
    """To find a sheet's last row or column, openpyxl looks at every cell."""
    sheet, searches = type(load_workbook(io.BytesIO(spreadsheets.as_xlsx([["A"]]))).active), []
    for name in ("max_row", "max_column"):
        search = getattr(sheet, name).fget
        counted = property(lambda self, search=search: searches.append(1) or search(self))
        monkeypatch.setattr(sheet, name, counted)

    def searches_for(rows):
        searches.clear()
        spreadsheets.as_xlsx([["Ann", number] for number in range(rows)])
        return len(searches)

    assert searches_for(200) == searches_for(10) > 0
