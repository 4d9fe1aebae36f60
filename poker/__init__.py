"""The rules of poker as plain values: no Django, no database, no clock, no hidden randomness."""
