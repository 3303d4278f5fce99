"""How the answers to one question fell, in each form that answers can take."""
