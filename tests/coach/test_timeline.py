import pytest

from coach.brute_force import judged, layouts
from coach.games import COIN_TOSS, ONE_TWO_ONE, careless, played, square
from minewise.base.jobs import finish
from minewise.coach.analysis import certainties
from minewise.coach.analysis.game import review_job
from minewise.engine.game import Game
from minewise.engine.moves import Move
from minewise.session.replay import Replay, TimedMove
from minewise.solver.advice import KnownOdds
from minewise.solver.errors import TooHard
from shared_data import needs_shared, read_jsonl


def review(diagram, *moves):
    return finish(review_job(played(diagram, *moves)))


def test_a_sound_win_has_nothing_to_mark():
    found = review(ONE_TWO_ONE, "reveal c1", "flag b1", "chord a2", "reveal e1")
    assert (found.won, found.moments, found.verdict, found.bbbv) == (True, (), None, 4)


def test_a_long_pause_names_the_pattern_that_was_waiting():
    (pause,) = review(ONE_TWO_ONE, "flag e1", "flag e1", 20, "reveal c1", "reveal a1", "reveal e1").moments
    assert (pause.kind, pause.move, pause.pattern) == ("pause", 3, "1-2-1")
    assert pause.line == "A pause of 21.0 s, with a certain move waiting at d1. The 1-2-1 pattern."


def test_a_pause_before_a_forced_guess_missed_nothing():
    pause, guess = review(COIN_TOSS, 20, "reveal b1").moments
    assert pause.line == "A pause of 21.0 s. You missed nothing: no square was safe."
    assert (guess.kind, guess.risk) == ("forced_guess", 0.5)


def test_a_slow_player_is_measured_against_their_own_pace():
    assert not review(ONE_TWO_ONE, 3, "reveal c1", 3, "reveal a1", 5, "reveal e1").moments


def test_a_flag_on_a_proved_safe_square_is_a_mistake_unless_it_comes_straight_off():
    (mistake,) = review(ONE_TWO_ONE, "flag c1", "reveal a1").moments
    assert (mistake.kind, mistake.square) == ("mistake", square("c1"))
    assert not review(ONE_TWO_ONE, "cycle c1", "cycle c1", "reveal a1").moments


def test_the_flag_behind_a_fatal_chord_is_marked_once_when_it_was_set():
    found = review(ONE_TWO_ONE, "flag a1", "flag d1", "chord a2")
    assert [(moment.kind, moment.move) for moment in found.moments] == [("mistake", 1), ("mistake", 3)]
    toss = review(COIN_TOSS, "flag b1", "chord a2")
    assert [(moment.kind, moment.move) for moment in toss.moments] == [
        ("forced_guess", 1),
        ("forced_guess", 2),
    ]


def test_a_position_past_the_work_limit_is_left_unjudged(monkeypatch):
    def gives_up(position, mines):
        yield
        return KnownOdds([[None] * len(row) for row in position], False)

    def too_hard(position, mines):
        yield
        raise TooHard

    monkeypatch.setattr(certainties, "known_odds_job", gives_up)
    monkeypatch.setattr(certainties, "certain_job", too_hard)
    found = review(ONE_TWO_ONE, "reveal b1")
    assert (found.verdict.kind, found.verdict.mistake, found.unjudged, found.moments) == (
        "unjudged",
        False,
        1,
        (),
    )


def test_guesses_and_proofs_agree_with_listing_every_layout():
    kinds = {"needless_guess": "needless_guess", "poor_guess": "forced_guess", "bad_luck": "forced_guess"}
    proofs = 0
    for seed in range(50):
        replay = careless(seed, cols=4, care=12)
        moments = finish(review_job(replay)).moments
        game = Game.from_layout(replay.layout)
        for number, (_, move) in enumerate(replay.moves[:-1]):
            here = [moment for moment in moments if moment.move == number]
            if number and game.targets(move):
                expected = [[kinds[kind]] if kind in kinds else [] for kind in judged(game, move)[0]]
                assert [m.kind for m in here if m.kind != "pause"] in expected, seed
            for proof in filter(None, (moment.proof for moment in here)):
                proofs += 1
                mined = {proof.square in mines for mines in layouts(game)[1]}
                assert mined == {proof.hint.action == "flag"}, seed
            game.play(move)
    assert proofs > 25


@needs_shared
@pytest.mark.parametrize("real", read_jsonl("games.jsonl"), ids=lambda real: str(real["bbbv"]))
def test_real_games_are_reviewed_to_their_end(real):
    game = Game.from_layout(real["layout"])
    moves = [Move(*move) for move in real["moves"]]
    replay = Replay(game.layout, tuple(TimedMove(200 * n, m) for n, m in enumerate(moves) if game.play(m)))
    found = finish(review_job(replay))
    assert (found.won, found.bbbv, found.unjudged) == (real["won"], real["bbbv"], 0)
    assert (found.verdict is not None) == (game.status == "lost")
