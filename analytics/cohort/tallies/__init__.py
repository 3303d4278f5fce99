"""The numbers that sum up the answers to one question, for each form of answer."""
