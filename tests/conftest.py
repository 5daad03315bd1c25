import pytest
from programs import gpu_name, is_emulated, reference_data


def pytest_addoption(parser):
    parser.addoption(
        "--skip-exit-code",
        type=int,
        help="the exit code if no case failed, but some were skipped or none was selected",
    )


def pytest_collection_modifyitems(config, items):
    """Deselects the cases that belong to the other kind of build, and tags the GPU cases."""
    other_build = "native" if is_emulated() else "emulator"
    config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker(other_build)])
    items[:] = [item for item in items if not item.get_closest_marker(other_build)]
    for item in items:
        if item.get_closest_marker("gpu"):
            item.user_properties.append(("device", "gpu"))


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu") and not gpu_name():
        pytest.skip("no GPU")
    if (hardware := item.get_closest_marker("hardware")) and is_emulated():
        pytest.skip(f"needs a real GPU: {hardware.args[0]}")


def pytest_sessionfinish(session, exitstatus):
    skip_exit_code = session.config.getoption("--skip-exit-code")
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    is_empty = exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED
    if skip_exit_code and (is_empty or exitstatus == pytest.ExitCode.OK and skipped):
        session.exitstatus = skip_exit_code


def pytest_generate_tests(metafunc):
    """A test that takes `on_device` runs twice, with the flag for the CPU and for a GPU."""
    if "on_device" in metafunc.fixturenames:
        metafunc.parametrize("on_device", ["-cpu", pytest.param("-gpu", marks=pytest.mark.gpu)])


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("RUNGS_DEVICE", raising=False)


@pytest.fixture
def allow_mpi_leaks(monkeypatch):
    """Open MPI leaks from plug-ins that it has unloaded, which no suppression can name."""
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0")


@pytest.fixture
def reference():
    return reference_data() or pytest.skip("RUNGS_REFERENCE_DATA is not set")
