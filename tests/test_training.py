"""The script that trains the network. The tests that need PyTorch run after `make train`."""

import json
import subprocess
import sys

import pytest
from support import ROOT, slow

import ttt_cli
from ttt_cli.game.rules import members
from ttt_cli.search.engine import compiled_prover, wide_searcher
from ttt_cli.search.guessing.weights import network_for

pytestmark = pytest.mark.skipif(not compiled_prover(), reason="the kernel was not built")
RULES = ttt_cli.parse(size=15).rules


@pytest.fixture
def games(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from training import games

    return games


@pytest.fixture
def torch():
    return pytest.importorskip("torch", reason="PyTorch is large, so only `make train` installs it")


def test_games_are_seeded_and_have_won_lost_and_open_positions(games):
    examples = games.play_games(network_for(RULES), 1, 3, 500)
    assert examples == games.play_games(network_for(RULES), 1, 3, 500)
    assert all(0 <= each.target <= 1 for each in examples)
    assert {0, 1} < {each.target for each in examples}


def test_hindsight_stops_at_a_random_move(games):
    level = games.Example(1, 2, 3, 0.5)
    turns = [(level, False), (level, True), (level, True)]
    targets = [each.target for each in games.with_hindsight(turns, 1)]
    assert targets == pytest.approx([0.15, 0.745, 0.5])


@slow
def test_the_kernel_computes_what_pytorch_does(games, torch):
    from training.fitting import batch_of, batches_of, fit
    from training.model import UNIT, Model

    torch.manual_seed(0)
    model = Model()
    fit(model, batches_of(games.play_games(None, 1, 10, 300), 0), 50, 0)
    searcher = type(wide_searcher(RULES, 1))(RULES, 1, model.rounded())
    position = ttt_cli.parse("h8 i8 j7 i9 i7 k7 g10")
    value, ratings = searcher.first_look(*position.sides)
    errors = []
    for move in filter(ratings.get, members(position.empty)):
        example = games.Example(*position.sides, move.bit_length() - 1, 0.5)
        values, rated = model(batch_of([example], 0))
        assert value / UNIT == pytest.approx(values.item(), abs=0.05)
        errors.append(ratings[move] / UNIT - rated[0, 0].item())
    # The kernel always rounds down, which shifts all the ratings alike. Only differences matter.
    assert max(errors) - min(errors) < 0.15
    assert max(ratings.values()) - min(ratings.values()) > UNIT


@slow
def test_the_script_writes_weights_like_those_shipped(torch, tmp_path):
    words = "-m", "training", "--effort", "0.002", "--output", tmp_path / "weights.json"
    subprocess.run([sys.executable, *words], cwd=ROOT, check=True)
    written, shipped = json.loads((tmp_path / "weights.json").read_text()), network_for(RULES)
    assert {name: list(map(len, table)) for name, table in written.items()} == {
        name: list(map(len, table)) for name, table in shipped.items()
    }
