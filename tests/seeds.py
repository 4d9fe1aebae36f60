"""Seeds for the tests that play a whole night at random."""

import pytest


def seeds(count):
    """Every run uses the first. The rest are for `-m exhaustive`."""
    return [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, count))]
