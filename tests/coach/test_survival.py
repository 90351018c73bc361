"""The risks of a game: drawn in its review, while only the verdict on a loss is stored."""

from coach.games import played
from playing import begin, lose, records

LONE_ONE = """
    1 ? ? ?
    ? * ? ?
    ? ? ? ?
    ? ? ? *
"""


def test_a_review_shows_the_chance_of_having_survived_and_what_a_poor_guess_cost(launch):
    game = launch()
    game.go("review", replay=played(LONE_ONE, 3, "reveal b2"))
    if not game.find("survival"):  # A loss opens at its fatal move.
        game.press("summary")
    assert game.find("survival").spoken() == "After 1 risk, the chance of having survived was 67%."
    assert "0:04: this guess threw away a 25% chance of winning." in game.text()


def test_a_win_is_written_to_the_records_once_and_a_loss_again_for_its_verdict(launch):
    game = launch()
    begin(game).clear_board()
    assert len(game.app.store.records.journal.entries()) == 1
    lose(begin(game))
    assert len(game.app.store.records.journal.entries()) == 3 and records(game)[1].verdict
