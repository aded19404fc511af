"""Reads pictures of pages. Only a class that has some imports this, and OpenCV with it."""
