"""Runs the models on whatever is not marked yet."""
