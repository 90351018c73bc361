"""Records under a wrong clock, from two devices, and cleared by mistake."""

import errno
from pathlib import Path

import pytest

from minewise.base.jobs import finish
from minewise.career.standings import standing
from minewise.engine.levels import Level, NumberedBoard
from minewise.engine.moves import Move
from minewise.session.session import Session
from minewise.storage.store import Store
from playing import begin, covered, lose, records

YEAR = 365 * 86400
NOW = 1_800_000_000


def started(store):
    session = Session(NumberedBoard(Level(2, 3, 1), 1), store.clock)
    session.play(Move("reveal", 0, 0), (".*.", "..."))
    store.saves.save(session)
    return session


def end(store, session, outcome):
    for square in [(0, 1)] if outcome == "lost" else [(0, 2), (1, 0), (1, 1), (1, 2)]:
        session.play(Move("reveal", *square))
    record = store.records.record(session)
    store.saves.save(session)
    return record


@pytest.mark.parametrize("wrong", [-YEAR, YEAR])
def test_games_and_events_keep_their_order_when_the_clock_is_wrong(home, tmp_path, wrong):
    times = [NOW, NOW + 60, NOW + wrong, NOW + 180]
    for turn, (outcome, now) in enumerate(zip(["won", "won", "lost", "won"], times, strict=True)):
        store = Store(home, wall_clock=lambda now=now: now)
        end(store, started(store), outcome)
        store.progress.add("note", turn=turn)
    other = Store(tmp_path / "other")
    finish(other.records.merge_job(store.records.journal.entries()))
    other.progress.merge(store.progress.everything())
    for device in (Store(home), other):
        games = device.records.games()
        assert (standing(games).streak, [game.at for game in games]) == (1, times)
        assert [event["turn"] for event in device.progress.events("note")] == [0, 1, 2, 3]


def test_a_game_lost_on_one_device_and_won_on_another_is_an_assisted_win_on_both(tmp_path):
    a, b = Store(tmp_path / "a"), Store(tmp_path / "b")
    ours, copy = started(a), Store(tmp_path / "a").saves.load()
    end(b, copy, "lost")
    assert end(a, ours, "won").sets_times and a.records.best_times()
    lines = [list(store.records.journal.entries()) for store in (b, a)]
    for store, theirs in zip((a, b), lines, strict=True):
        finish(store.records.merge_job(theirs))
        for records_there in (store.records, Store(store.disk.home).records):
            assert [(game.won, game.assisted, game.rescued) for game in records_there.games()] == [
                (True,) * 3
            ]
            assert records_there.best_times() == {}


@pytest.mark.parametrize("outcome", ["left", "lost"])
def test_a_game_that_is_played_on_after_its_record_went_is_entered_again(home, outcome):
    store = Store(home)
    end(store, session := started(store), "lost")
    store.records.journal.replace([])
    assert store.records.record(session) is None
    session.undo()
    record = end(store, session, "lost") if outcome == "lost" else store.records.record(session)
    assert store.records.record(session) is None
    assert Store(home).records.games() == [record] and record.outcome == outcome


def test_a_game_is_owed_its_review_until_it_has_had_it(home):
    store = Store(home)
    record = end(store, started(store), "lost")
    assert Store(home).records.unreviewed() == [record]
    store.records.reviewed(record.id)
    assert Store(home).records.unreviewed() == []


def in_records(game, *keys):
    game.go("records")
    for key in ("more", *keys):
        game.press(key)
    return game.text()


def test_cleared_records_are_restored_beside_those_played_since(launch, home):
    game = launch()
    kept = []
    for number in (1, 2, 3):
        lose(begin(game, "6x6/8", number, (3, 3)))
        kept += [(record, Store(home).records.replay(record.id)) for record in records(game)]
        game.wait(5)
        if number < 3:
            in_records(game, "clear", "yes")
    assert "1 game was restored" in in_records(game, "restore", "restore:1")
    assert records(game) == [kept[0][0], kept[2][0]]
    in_records(game, "restore")
    assert [(record, Store(home).records.replay(record.id)) for record in records(game)] == kept
    assert "Restore records" not in in_records(game) and not any((home / "backups").iterdir())


def test_a_clear_that_fails_says_so(launch, monkeypatch):
    game = begin(launch())
    game.play("reveal", *covered(game, "*")[0])

    def refuse(*paths):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(Path, "replace", refuse)
    words = in_records(game, "clear", "yes")
    assert "were not cleared" in words and "Read-only" in words and "Records cleared" not in words
    assert len(records(game)) == 1
