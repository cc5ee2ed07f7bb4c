"""What a game has beside its moves. Each module hooks into the room."""
