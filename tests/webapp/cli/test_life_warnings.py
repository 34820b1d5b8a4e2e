import json

import pytest

from webapp.cli import main


@pytest.mark.parametrize(("output", "warnings"), [("far.rle", 1), ("far.mc", 0), (None, 0)])
def test_writing_what_golly_would_misread_warns(tmp_path, capsys, output, warnings):
    path = tmp_path / "block.rle"
    path.write_text("#CXRLE Pos=2000000000,0\nx = 2, y = 2\n2o$2o!")
    options = ["--output", str(tmp_path / output)] if output else []
    assert main(["life", "run", str(path), "--json", *options]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["population"] == 4
    assert printed.err.count("tidelife: warning: Golly misreads") == warnings
