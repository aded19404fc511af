"""Grades from a few of a teacher's marks."""
