"""What crosses the apps: the commands of a night, the live screens and their pages."""
