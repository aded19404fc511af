"""Measurements of the task's ticks, the checks on letters and the drafted comments."""
