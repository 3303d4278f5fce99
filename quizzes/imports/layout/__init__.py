"""Finding the sheet that holds the responses, and its rows of headings."""
