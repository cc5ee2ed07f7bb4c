"""The world as a kind of room: the same actor as a game's, with its own commands and fan-out."""
