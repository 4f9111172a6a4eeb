import sys

from rules_ref.engine.cli.main import main


def test_a_missing_extra_names_its_packages_and_not_ours(folder, monkeypatch, capsys):
    folder.write("pages/index.md", "# A\n")
    monkeypatch.setitem(sys.modules, "weasyprint", None)
    assert main(["build", "pages", "--out", "site", "--pdf"]) == 2
    said = capsys.readouterr().err
    assert said.startswith("rules-ref: --pdf needs the pdf extra; run: ")
    assert ' -m pip install "weasyprint>=' in said
