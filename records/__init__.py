"""What outlasts a night: backups, exports, mail, imported results, erasure and jobs."""
