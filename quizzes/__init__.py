"""The Django app: quizzes, rounds, responses and everything an organiser does with them."""
