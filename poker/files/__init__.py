"""Readers for the files and lists that people bring."""
