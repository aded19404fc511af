import subprocess
import sys

PROGRAM = """
import gc, weakref
from hubmodels.core import memory

class Cycle:
    def __init__(self):
        self.own = self

def is_collected():
    cycle = weakref.ref(Cycle())
    kept = [[] for _ in range(50_000)]
    return cycle() is None

memory.tune_for_marking()
print(is_collected())
memory.tidy_after_batch()
print(is_collected())
batch = Cycle()
gc.collect()
batch = weakref.ref(batch)
memory.tidy_after_batch()
print(batch() is None)
"""


def test_garbage_is_left_alone_while_loading_and_collected_once_marking_has_begun():
    assert subprocess.check_output([sys.executable, "-c", PROGRAM]).split() == [b"False", b"True", b"True"]
