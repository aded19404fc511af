from hubmodels.text import disk_cache


def test_a_table_is_worked_out_once_and_again_if_its_file_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_cache, "cache_folder", lambda: tmp_path)
    calls = []

    def table():
        calls.append(1)
        return {"café": [0.1]}

    assert disk_cache.disk_cached(table)() == disk_cache.disk_cached(table)() == {"café": [0.1]}
    assert len(calls) == 1
    next(tmp_path.rglob("*.json")).write_text('{"half')
    assert (disk_cache.disk_cached(table)(), len(calls)) == ({"café": [0.1]}, 2)
