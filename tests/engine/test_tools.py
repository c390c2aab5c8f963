"""The training pipeline, in miniature."""

import pytest

from chalicelib.engine import build
from chalicelib.engine.kings_court import native
from chalicelib.engine.kings_court.searcher import board_of, route
from chalicelib.engine.library import load_library
from chalicelib.rules.kings_court import START, Position
from tools.engine import ladder, make_book, pipeline, root_noise, scores, selfplay, sprt, train, tune
from tools.engine.duel import Contender, default_parameters
from tools.engine.networks import kernel_for, width_of


@pytest.fixture(autouse=True)
def quick_compiles(monkeypatch):
    monkeypatch.setattr(build, "FLAGS", (*build.FLAGS, "-Og"))


def examples_in(path):
    return list(selfplay.EXAMPLE.iter_unpack(path.read_bytes()))


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    path = tmp_path_factory.mktemp("training") / "examples"
    selfplay.write_examples(path, native.installed_kernel(), examples=2000, nodes=100, seed=1)
    return path


def test_self_play_labels_legal_moves_with_chances(examples):
    for mine, theirs, captured, chance, origin, destination, _ in examples_in(examples)[::10]:
        position = Position(mine, theirs)
        assert route(position, origin, destination, captured) in position.legal_moves()
        assert 0 <= chance <= 1


def test_self_play_repeats_itself_from_a_seed(examples, tmp_path):
    selfplay.write_examples(tmp_path / "again", native.installed_kernel(), examples=500, nodes=100, seed=1)
    assert examples.read_bytes().startswith((tmp_path / "again").read_bytes())


def test_training_brings_the_kernels_judgement_closer_to_the_labels(examples, tmp_path):
    def error(network):
        search = native.Search(native.Kernel(load_library(), network), 0)
        return sum(
            (selfplay.chance(search.run(native.Board(mine, theirs, 0), native.KernelLimits(nodes=1)).score) - chance)
            ** 2
            for mine, theirs, _, chance, *_ in examples_in(examples)
        )

    train.train(tmp_path / "0.bin", [], samples=0, seed=1, start=width_of(native.NETWORK))
    train.train(
        tmp_path / "1.bin",
        [examples],
        samples=200_000,
        rate=0.01,
        td_lambda=train.TdLambda(0, 0),
        seed=1,
        start=tmp_path / "0.bin",
    )
    assert error(tmp_path / "1.bin") < error(tmp_path / "0.bin") / 3


@pytest.mark.parametrize(("td_lambda", "chance"), [((1, 0), 0.9), ((0, 1), 0.5)])
def test_a_high_lambda_over_quiet_moves_teaches_that_a_lead_which_stalls_is_a_draw(tmp_path, td_lambda, chance):
    def example(position, claimed, sequel):
        board, move = board_of(position), next(move for move in position.legal_moves() if not move.captures)
        return selfplay.EXAMPLE.pack(board.mine, board.theirs, 0, claimed, move.origin, move.destination, sequel)

    game = example(START.play("b4-c4"), 0.1, selfplay.STALLED) + example(START, 0.9, selfplay.FOLLOWED)
    (tmp_path / "games").write_bytes(game * 50)
    network = tmp_path / "1.bin"
    train.train(network, [tmp_path / "games"], samples=200_000, td_lambda=train.TdLambda(*td_lambda), seed=1, start=128)
    score = native.Search(kernel_for(network), 0).run(board_of(START), native.KernelLimits(nodes=1)).score
    assert selfplay.chance(score) == pytest.approx(chance, abs=0.05)


def test_the_pipeline_widens_the_network_and_does_no_finished_step_again(tmp_path, monkeypatch):
    generations = [
        pipeline.Generation(300, window=2, samples=4096, nodes=50, width=128),
        pipeline.Generation(300, window=2, samples=4096, nodes=50, width=256, parts=2),
        pipeline.Generation(0, window=2, samples=4096, width=256),
    ]
    network = pipeline.run(tmp_path, generations)
    assert width_of(network) == 256
    written = network.stat().st_mtime_ns
    monkeypatch.delattr(pipeline, "write_examples")
    assert pipeline.run(tmp_path, generations).stat().st_mtime_ns == written


def test_the_sequential_test_accepts_a_stronger_player_and_rejects_a_crippled_one():
    new, old = (Contender(native.NETWORK, native.KernelLimits(nodes=nodes)) for nodes in (2000, 100))
    assert sprt.run([(new, old)], gain=100, most_pairs=100, seed=1)[0] == "accepted"
    old.limits = new.limits
    new.set(dict.fromkeys(default_parameters(), 1))
    assert sprt.run([(new, old)], gain=100, most_pairs=100, seed=1)[0] == "rejected"


def test_only_the_contender_with_root_noise_varies_its_move():
    def moves(kind):
        contender, found = kind(native.NETWORK, native.KernelLimits(nodes=2000)), set()
        for _ in range(10):
            contender.search.forget()
            move = contender.think(board_of(START)).line[0]
            found.add((move.origin, move.destination))
        return len(found)

    assert moves(Contender) == 1 < moves(root_noise.NoisyContender)


def test_tuning_finds_the_values_that_win(monkeypatch):
    class Player(dict):
        set = dict.update

        def error(self):
            return abs(self["A"] - 150) + abs(self["B"] - 60)

    monkeypatch.setattr(tune, "unbalanced_opening", lambda *_: None)
    monkeypatch.setattr(tune, "pair", lambda a, b, _: float(a.error() < b.error()))
    tuned = tune.tune([(Player(), Player())], {"A": 100, "B": 100}, pairs=1000, seed=1)
    assert tuned == pytest.approx({"A": 150, "B": 60}, abs=10)


def test_elo_and_expected_score_are_inverses():
    assert scores.elo(0.75) == pytest.approx(190.85, abs=0.01)
    assert scores.expected_score(scores.elo(0.9)) == pytest.approx(0.9)


def test_the_book_maker_writes_one_line_a_position():
    lines = make_book.grow(positions=5, nodes=400)
    assert len({line.split(":")[0] for line in lines}) == 5


def test_level_1_loses_at_least_half_of_its_games_to_a_player_who_grabs_the_most_discs():
    pairs = ladder.rung(1, pairs=20, seed=1)
    assert sum(pairs) <= len(pairs) / 2


@pytest.mark.parametrize("level", [2, 3, 4, 5])
def test_a_low_level_beats_the_one_below(level):
    pairs = ladder.rung(level, pairs=10, seed=1)
    assert sum(pairs) > len(pairs) / 2
