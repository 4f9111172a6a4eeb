"""What a game is made of. It uses the standard library only."""
