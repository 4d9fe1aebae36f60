"""The project: settings, routes, the server and the command line."""
