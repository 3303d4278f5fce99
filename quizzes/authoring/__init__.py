"""Writing and editing quizzes: the actions, and the forms that feed them."""
