"""What all the games of one process share."""
