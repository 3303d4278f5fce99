"""Reading a spreadsheet or CSV file, and matching its headings and groups."""
