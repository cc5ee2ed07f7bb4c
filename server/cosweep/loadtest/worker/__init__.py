"""A process that generates load: simulated clients, each checking what it receives."""
