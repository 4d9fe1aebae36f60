"""Read the files and pasted text that hosts import, and write the files that they export.

The readers are `structures`, `rosters`, `results`, `saves` (Tournament Director results) and `phh`
(hand histories). Those and their result classes, in `lines` and `roster_lines`, are public.
"""
