import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, max_examples=40, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference():
    folder = os.environ.get("QUIZSITE_REFERENCE")
    if not folder:
        pytest.skip("QUIZSITE_REFERENCE does not name the folder of public reference data")
    return Path(folder)
