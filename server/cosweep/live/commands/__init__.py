"""What the actor does with each command."""
