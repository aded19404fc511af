"""A class's grades on its teacher's rubric: their own marks, and those suggested from them."""
