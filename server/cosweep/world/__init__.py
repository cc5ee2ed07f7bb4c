"""The world: one lasting board that everyone digs. Like `game`, it has no I/O and no clock."""
