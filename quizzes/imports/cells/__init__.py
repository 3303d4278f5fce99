"""Reading the cells of the matched columns. Each question's type reads its own answers."""
