"""A respondent's pages, which need no account."""
