"""Runs the code of the manual's page from top to bottom. `.ci/wheel` copies the page and the data here."""

import re
import shutil
from pathlib import Path

HERE = Path(__file__).parent


def test_the_page_runs() -> None:
    shutil.copytree(HERE / "examples", "examples")
    blocks = re.findall(r"```python\n(.*?)```", (HERE / "python.md").read_text("utf-8"), flags=re.DOTALL)
    exec("\n".join(blocks), {})
    assert Path("out/report.docx").is_file()
