"""Reading tables that people bring, and turning a table of responses into answers."""
