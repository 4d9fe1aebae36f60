"""The web server: its socket, its processes and its middleware."""
