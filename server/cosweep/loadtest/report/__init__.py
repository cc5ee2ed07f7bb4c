"""A run's results, as JSON, in a terminal and as an HTML page."""
