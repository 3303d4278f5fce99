"""What a cohort's answers show, in numbers, figures and prose."""
