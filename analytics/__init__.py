"""The statistics behind Quizsite: calculators, grading, cohort summaries and figures. Nothing here needs Django."""
