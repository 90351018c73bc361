from coach.games import record
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.engine.moves import Move
from minewise.engine.rng import Rng
from minewise.session.session import Session
from minewise.storage.progress import GAME_SKILLS
from minewise.storage.records import CODEC
from minewise.storage.store import Store


def test_damage_anywhere_in_a_long_history_costs_only_its_own_lines():
    games, rng = [record(n) for n in range(700)], Rng(1)
    header, *lines = CODEC.encode(games).splitlines(keepends=True)
    assert CODEC.decode(b"".join([header, *lines]).replace(b"\n", b"\r\n\n"), "f") == (games, None)
    for spoilt in ([0], [255], [256], [699], *(rng.sample(list(range(700)), 3) for _ in range(10))):
        body = [line.replace(b"20000", b"20001") if n in spoilt else line for n, line in enumerate(lines)]
        entries, damage = CODEC.decode(b"".join([header, *body]), "f")
        assert entries == [game for n, game in enumerate(games) if n not in spoilt]
        assert str(damage) == f"f: line {min(spoilt) + 2} is damaged"


def test_what_the_disk_refused_is_written_on_a_retry(home):
    store = Store(home)
    store.catch_up()
    assert not home.exists()

    home.write_text("a file where the folder should be")
    session = Session(NumberedBoard(LEVELS["beginner"], 11), store.clock)
    session.play(Move("reveal", 0, 0), ("." * 9,) * 7 + ("*" + "." * 8, "*" * 9))
    game = store.records.record(session)
    for kind in ("rush", GAME_SKILLS):
        store.progress.add(kind)
    assert store.records.replay(game.id) == session.replay()
    home.unlink()
    store.catch_up()

    later = Store(home)
    assert (later.records.games(), later.records.replay(game.id)) == ([game], session.replay())
    assert len(later.progress.everything()) == 2
