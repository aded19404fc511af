import random

from hubmodels.text.packed_map import PackedMap


def test_it_answers_as_a_dict_does_even_for_keys_that_differ_in_their_last_bit():
    rng = random.Random(0)
    table = {2 * rng.getrandbits(63): rng.randrange(20_000) for _ in range(500)} | {0: 0}
    packed = PackedMap(table)
    assert packed == table
    assert [packed.get(key + 1, -1) for key in table] == [-1] * len(table)
    assert 2**64 - 1 not in packed
