"""Finding the rows that the round has already."""
