"""What the end of a game writes to the records."""

from playing import begin, lose, records


def test_a_win_is_written_to_the_records_once_and_a_loss_again_for_its_verdict(launch):
    game = launch()
    begin(game).clear_board()
    assert len(game.app.store.records.journal.entries()) == 1
    lose(begin(game))
    assert len(game.app.store.records.journal.entries()) == 3 and records(game)[1].verdict
