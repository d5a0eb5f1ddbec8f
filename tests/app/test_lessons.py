from lifelab.app.lessons import SHIPPED, copy_notebooks, pupil_notebooks, shipped_notebooks


def test_a_new_folder_gets_both_languages(tmp_path):
    folder = tmp_path / "Schülerin Ж" / "Kurs"
    copy_notebooks(folder)
    assert (folder / "de/00-start.ipynb").exists()
    assert (folder / "ru/00-start.ipynb").exists()
    for name in shipped_notebooks():
        assert (folder / name).read_bytes() == (SHIPPED / name).read_bytes()


def test_work_is_kept_and_only_what_is_missing_comes_back(tmp_path):
    copy_notebooks(tmp_path)
    changed, emptied, deleted = (tmp_path / name for name in pupil_notebooks()[:3])
    changed.write_text("my work")
    emptied.write_text("")
    deleted.unlink()
    copy_notebooks(tmp_path)
    assert (changed.read_text(), emptied.read_text()) == ("my work", "")
    assert deleted.read_bytes() == (SHIPPED / deleted.relative_to(tmp_path)).read_bytes()
