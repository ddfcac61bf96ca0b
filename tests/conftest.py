import os

import pytest


@pytest.fixture(autouse=True, scope="session")
def _isolated_environment():
    """No developer's key or settings reach a test, and no request can go to a real provider."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("OPENAI_", "AITOOLS_")):
                patch.delenv(name)
        yield
