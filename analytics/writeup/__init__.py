"""A cohort's summary put into sentences, tables and figures. Nothing here looks at a response."""
