"""Read one night's results from a table or a list. `saves` reads The Tournament Director's."""

from poker.files.results.checks import ORDER, ResultLine
from poker.files.results.places import read_result_grid, reverse
from poker.files.results.reader import is_save, read_results, result_grids

__all__ = [
    "ORDER",
    "ResultLine",
    "is_save",
    "read_result_grid",
    "read_results",
    "result_grids",
    "reverse",
]
