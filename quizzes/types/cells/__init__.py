"""How the cells of a response file become answers. Each question type names one of these importers."""
