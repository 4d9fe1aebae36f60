"""The host's full pages: home, settings, players, leagues, imports and signing in."""
