"""Taking answers, and giving each respondent their feedback."""
