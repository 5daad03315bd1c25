import pytest
from programs import BUILD


@pytest.fixture(autouse=True, scope="module")
def needs_the_view():
    if not (BUILD / "libexec" / "nbody-view").exists():
        pytest.skip("the view is not built")
