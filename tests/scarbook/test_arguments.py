import pytest

from scarbook.cli import main


@pytest.mark.parametrize(
    ("words", "limits"),
    [
        ("--port 65536", "0 to 65,535"),
        ("--port web", "0 to 65,535"),
        ("--workers 0", "1 to 32"),
        ("--workers 33", "1 to 32"),
        ("forecast scene.toml --fights 0", "1 to 999,999,999"),
    ],
)
def test_a_number_out_of_range_is_refused_with_the_range(monkeypatch, capsys, words, limits):
    monkeypatch.setattr("sys.argv", ["scarbook", *words.split()])
    with pytest.raises(SystemExit, match="2"):
        main()
    assert f"from {limits}, not" in capsys.readouterr().err
