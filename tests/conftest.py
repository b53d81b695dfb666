import signal

import clock
import pytest
from hypothesis import HealthCheck, settings
from support import EVERYTHING

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=80 if EVERYTHING else 25,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell ignores Ctrl-C and Ctrl-\ in the jobs that it starts with `&`, and their children inherit
# that. The tests that interrupt ttt would then fail whenever the suite is run in the background.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGQUIT"):  # Windows has none.
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def searches_count_time(monkeypatch):
    """A search that a test runs in its own process gets a fake clock too."""
    monotonic = clock.counting()
    for module in "search.budget", "analysis.review", "analysis.sample", "interactive.gomocup":
        monkeypatch.setattr(f"ttt_cli.{module}.monotonic", monotonic)
