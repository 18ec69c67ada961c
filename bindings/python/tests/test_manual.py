import re

import pytest
from conftest import ROOT, box_obj


@pytest.mark.parametrize("path", ["docs/python.md", "bindings/python/README.md"])
def test_the_examples_of_the_manual_run(tmp_path, path):
    (tmp_path / "tank.obj").write_text(box_obj((-1.5, 0, -3), (1.5, 2, 3)))
    page, names = ROOT / path, {"__name__": "__main__"}
    text = page.read_text()
    blocks = list(re.finditer(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL))
    assert blocks
    for block in blocks:
        # Blank lines before it give a failure its line in the page.
        exec(compile("\n" * text.count("\n", 0, block.start(1)) + block[1], page, "exec"), names)  # noqa: S102
