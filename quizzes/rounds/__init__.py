"""Opening, changing, closing and deleting rounds, with their groups and forms."""
