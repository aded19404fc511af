import subprocess
import sys

PROGRAM = """
import weakref
from hubmodels.core import memory

class Batch:
    def __init__(self):
        self.own = self

memory.tune_for_marking()
for _ in range(2):
    memory.settle()
    batch = weakref.ref(Batch())
    loaded = [[] for _ in range(50_000)]
    print(batch() is None)
    memory.tidy_after_batch()
    print(batch() is None)
"""


def test_garbage_is_left_alone_while_loading_and_collected_after_each_batch():
    assert subprocess.check_output([sys.executable, "-c", PROGRAM]).split() == [b"False", b"True"] * 2
