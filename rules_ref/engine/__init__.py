"""The tooling. All that it knows of a game is that game's `Game`."""
