"""Backups, exports, mail, imported results, erasure, deletion and background jobs."""
