"""Essays on paper: their pictures in the store, reading them, and the teacher's checking of what was read."""
