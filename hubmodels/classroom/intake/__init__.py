"""Files become essays, and each essay gets its student."""
