"""Reading and writing rows where the ORM alone will not do, and the one cache."""
