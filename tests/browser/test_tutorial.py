"""The tutorial can be followed on a new site, which is how its pictures are made."""

import subprocess
import sys
from pathlib import Path

from tests.postgres import free_port

ROOT = Path(__file__).parents[2]


def test_following_the_tutorial_makes_every_picture_in_the_manual(chromium, tmp_path):
    command = [sys.executable, ROOT / "scripts/pictures", "--output", tmp_path, "--port", str(free_port())]

    subprocess.run(command, check=True, timeout=300)

    assert {file.name for file in tmp_path.iterdir()} == {file.name for file in (ROOT / "docs/images").iterdir()}
