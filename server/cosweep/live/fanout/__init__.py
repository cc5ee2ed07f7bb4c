"""Getting each change to every connection that may see it."""
