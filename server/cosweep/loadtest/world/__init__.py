"""The clients of `loadtest --world`."""
