"""Where the time went, and what is advised."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import scripted_players
from minewise.base.jobs import finish
from minewise.coach.analysis.game import analyse_job
from minewise.coach.analysis.speed import words
from minewise.coach.analysis.speed.findings import HAND_HABITS
from minewise.coach.analysis.speed.pace import Pace
from minewise.coach.learner import habits
from minewise.coach.modes import timed
from minewise.engine.levels import LEVELS
from minewise.engine.moves import Move
from minewise.session.replay import Replay, TimedMove
from minewise.session.session import Session
from minewise.solver.hints import hint_job
from minewise.solver.odds import odds_job
from minewise.storage.disk import Disk
from minewise.storage.formats import read_file
from minewise.storage.progress import Progress
from shared_data import DATA, needs_shared


def scripted(weakness, number=3, level="expert"):
    return scripted_players.Player(LEVELS[level], number, weakness).play()


def report_of(replay):
    return finish(analyse_job(replay)).speed


def before(replay, moves):
    return replace(replay, moves=replay.moves[:moves]).played()


class Events(list):
    def add(self, kind, **data):
        self.append({"id": "", "at": 0, "kind": kind, **data})

    def add_all(self, events):
        for event in events:
            self.add(**event)

    def events(self, kind):
        return self


@pytest.mark.parametrize("weakness", scripted_players.WEAKNESSES)
def test_the_top_advice_names_the_planted_weakness_and_invents_none(weakness):
    named, _ = scripted_players.advised(weakness, LEVELS["expert"], 1001, 3)
    assert named[weakness] >= 2


@pytest.mark.parametrize("weakness", ["1-2", "chords", "flags", "travel"])
def test_every_finding_has_its_picture(weakness):
    replay = scripted(weakness, level="intermediate")
    report = report_of(replay)
    assert sum(saving.ms for saving in report.habits) < replay.time_ms
    for finding in report.hesitations + report.of_the_hand:
        assert finish(words.reason_job(finding, before(replay, finding.move))).told()[0].squares


class Watched(scripted_players.Player):
    """A chord spammer who stops once to think, and whose wasted seconds are counted as they happen."""

    def __init__(self, number, pause):
        super().__init__(LEVELS["intermediate"], number, "chords")
        self.pause, self.wasted = pause, 0.0

    def _press(self, kind, square):
        useful = kind != "chord" or self.game.targets(Move(kind, *square))
        if useful and self.game.moves_made >= 20:
            self.now, self.pause = self.now + self.pause, 0
        started = self.now
        super()._press(kind, square)
        self.wasted += 0 if useful else self.now - started


@pytest.mark.parametrize("number", [3, 4, 5])
def test_a_pause_and_idle_clicks_cost_what_the_player_spent_on_them(number):
    steady = Watched(number, pause=0)
    without, with_pause = report_of(steady.play()), report_of(Watched(number, pause=8).play())
    assert max(found.lost_ms for found in with_pause.hesitations) == pytest.approx(8000, rel=0.15)
    assert sum(found.lost_ms for found in without.found("chords")) == pytest.approx(
        1000 * steady.wasted, rel=0.25
    )


def test_with_no_hand_no_click_is_known_to_be_idle():
    assert not report_of(replace(scripted("chords", level="beginner"), hand=None)).found("chords")


def test_a_hesitation_is_measured_against_the_players_own_rhythm():
    replay = replace(scripted("1-1", level="intermediate"), hand=None)
    slow = replace(replay, moves=tuple(TimedMove(ms * 4, move) for ms, move in replay.moves))
    longest = [
        {h.move for h in report_of(game).hesitations if h.lost_ms > 500 * k}
        for game, k in ((replay, 1), (slow, 4))
    ]
    assert longest[0] == longest[1] and 0 < len(report_of(slow).hesitations) < len(replay.moves) / 4


def unchorded(replay):
    """The same game, with every chord made as single reveals."""
    game, moves = replay.start(), []
    for _, move in replay.moves:
        targets = [Move("reveal", *divmod(at, game.cols)) for at in game.targets(move)] or [move]
        moves += [TimedMove(200 * len(moves), step) for step in targets if game.play(step)]
    return Replay(replay.layout, tuple(moves))


def test_a_shortcut_uses_only_what_could_be_seen_and_does_the_work():
    replay = unchorded(scripted(None, level="intermediate"))
    shortcuts = report_of(replay).found("clicks")
    assert len(shortcuts) > 3
    for shortcut in shortcuts:
        game = before(replay, shortcut.move)
        odds = finish(odds_job(game.position(), game.mines))
        assert all(odds[r][c] == 1 for r, c in shortcut.flags) and all(
            odds[r][c] == 0 for r, c in shortcut.others
        )
        for flag in shortcut.flags:
            game.flag(*flag)
        game.chord(*shortcut.square)
        assert all(game.at(square).isdigit() for square in shortcut.others)
        assert len(shortcut.flags) + 1 < shortcut.clicks


def test_a_slip_of_the_hand_is_no_habit():
    replay = replace(scripted(None, level="intermediate"), hand=None)
    at = next(n for n, (_, move) in enumerate(replay.moves) if n > 8 and move.kind == "reveal")
    ms, meant = replay.moves[at]
    slip = (TimedMove(ms, meant._replace(kind="flag")),) * 2
    report = report_of(replace(replay, moves=replay.moves[:at] + slip + replay.moves[at:]))
    assert meant.square not in [finding.square for finding in report.found("flags")]


@needs_shared
def test_a_real_games_hesitation_and_wasted_clicks_are_found():
    pytest.importorskip("ms_toollib")
    report = report_of(read_file(DATA / "replays" / "expert.evf").replay)
    assert 5_000 < sum(found.lost_ms for found in report.hesitations) < 20_000
    assert len(report.savings) == 3
    assert words.saving_line(report.savings[0]) == "Clicks that did nothing cost you 18 s over 125 clicks."


def test_across_games_a_mended_habit_is_seen_to_shrink():
    progress, spam, clean = (
        Events(),
        *(report_of(scripted(w, level="intermediate")) for w in ("chords", None)),
    )
    for number in range(3):
        assert habits.costliest(progress) == []
        habits.habits_of(str(number), spam).add_to(progress)
    assert [(trend.habit, trend.shrinking) for trend in habits.costliest(progress)][:1] == [("chords", None)]
    progress.add("speed", bbbv=0, ms="x", costs={"chords": -1})
    for number in range(3):
        habits.habits_of(f"later{number}", clean).add_to(progress)
    assert next(trend for trend in habits.trends(progress) if trend.habit == "chords").shrinking
    assert "chords" not in [trend.habit for trend in habits.costliest(progress)]


def test_pace_ends_at_the_whole_board_and_tells_who_is_ahead():
    replay = scripted(None, level="beginner")
    pace = finish(Pace.job(replay))
    assert pace.cleared[-1] == 1 > pace.cleared[1] > 0
    assert pace.lead_ms(1.0, replay.time_ms - 700) == -700
    assert pace.lead_ms(pace.cleared[3], pace.times[3] + 50) == 50


def practised(setup, *, flags, idle=False, far=False):
    now = [0.0]
    session = Session(setup, lambda: now[0])
    session.watch(True)
    game, last, mines = session.game, (0, 0), set()
    while not game.finished:
        now[0] += 0.3
        shown = [
            ["F" if (r, c) in mines else cell for c, cell in enumerate(row)]
            for r, row in enumerate(game.position())
        ]
        near = (last[0], game.cols - 1 - last[1]) if far else last
        hint = finish(hint_job(["".join(row) for row in shown], game.mines, near))
        assert hint.pattern in ("all-safe", "all-mines")
        if hint.action == "flag":
            mines.add(hint.square)
        if flags or hint.action == "reveal":
            session.play(Move(hint.action, *(last := hint.square)))
        if idle and hint.action == "reveal":
            session.play(Move("reveal", *last))
    return session.replay()


@pytest.mark.parametrize("habit", HAND_HABITS)
def test_practice_fails_the_habit_that_it_is_for(habit):
    setup = finish(timed.board_job(habit, 1))
    bad = practised(setup, flags=habit == "flags", idle=habit == "chords", far=habit == "travel")
    assert finish(timed.verdict_job(habit, bad))[0] is False
    if habit in ("chords", "flags"):
        assert finish(timed.verdict_job(habit, practised(setup, flags=False)))[0]


def test_the_first_speed_events_are_still_read(tmp_path):
    disk = Disk(shutil.copytree(Path(__file__).parent / "events-1", tmp_path / "frozen"))
    trends = habits.trends(Progress(disk, lambda: 1_800_000_000))
    assert [trend[:2] for trend in trends] == [("chords", 2138), ("scanning", 248), ("flags", 71)]
    assert disk.notices == []
