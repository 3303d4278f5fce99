"""Quizzes in files."""
