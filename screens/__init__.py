"""Every HTTP route, grouped by who is looking. It has no models."""
