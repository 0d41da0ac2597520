"""Runs the examples of the package's README."""

import doctest
import re

from conftest import ROOT


def test_the_examples_print_what_the_manual_shows(tmp_path, monkeypatch):
    page = (ROOT / "python/README.md").read_text()
    (tmp_path / "shop.proto").write_text(re.search(r"```proto\n(.*?)```", page, re.DOTALL)[1])
    monkeypatch.chdir(tmp_path)
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(sessions, {}, "README", None, 0))
    assert failed == 0 and tried > 15
