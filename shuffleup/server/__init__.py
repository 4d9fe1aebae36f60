"""The web server: its socket, its processes and what wraps every request."""
