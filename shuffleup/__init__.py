"""The project: settings, routes, the server and the command line."""

VERSION = "0.2.0"
