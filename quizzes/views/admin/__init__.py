"""The admin, where organisers write quizzes."""
