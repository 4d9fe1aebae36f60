"""Backups: the archive format, the files in the data folder, and a corrupt database."""
