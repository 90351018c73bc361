"""The risks of a game: drawn in its review, and stored with its record."""

import minewise
from coach.games import played
from minewise.engine.levels import LEVELS, NumberedBoard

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


def test_a_game_that_is_won_keeps_the_risks_that_it_ran(launch):
    game = launch()
    game.go("play", board=NumberedBoard(LEVELS["beginner"], 1))
    game.play("reveal", 4, 4)
    board, risked = game.board.game, 0.0
    while not board.finished:
        odds = minewise.probabilities(board.position(), 10)
        safe = [
            (r, c) for r in range(9) for c in range(9) if odds[r][c] is not None and board.layout[r][c] == "."
        ]
        row, col = max(safe, key=lambda square: odds[square[0]][square[1]])
        risked += odds[row][col]
        game.play("reveal", row, col)
    game.settle()
    (record,) = game.app.store.records.games()
    assert risked > 0
    assert (record.outcome, record.verdict, record.risked) == ("won", "", round(risked, 4))
