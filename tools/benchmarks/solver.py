"""Odds, hints, guesses and no-guess deals, beside ms_toollib and sgt-mines. Times are CPU time."""

import shutil
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice, pairwise
from statistics import mean, median

import ms_toollib

import minewise
from benchmarks.report import Row, percentile
from minewise.base.jobs import Job, finish
from minewise.engine.grid import Grid, uncovered
from minewise.engine.levels import LEVELS, Level, NumberedBoard
from minewise.solver.advice import advice_job, overlay_job
from minewise.solver.errors import NoBoard
from minewise.solver.guessing import guess_job
from minewise.solver.noguess import no_guess_job
from minewise.solver.odds import certain_job, without_flags
from selfplay import Turn, start, turns
from winrate import stuck_positions

EXPERT = LEVELS["expert"]
FRAME_MS = 1000 / 60
CENTRE = (8, 15)


def _ms(call: Callable[[], object]) -> float:
    before = time.process_time()
    call()
    return (time.process_time() - before) * 1000


def _their_odds_ms(position: Grid) -> float:
    board = [[int(shown) if shown.isdigit() else 10 for shown in row] for row in position]
    return _ms(partial(ms_toollib.cal_probability_onboard, board, EXPERT.mines))


def _guess_rows(games: int) -> list[Row]:
    positions = [
        stuck for number in range(1, games + 1) for stuck in stuck_positions(start(EXPERT, number)[0])
    ]
    theirs = median(map(_their_odds_ms, positions))
    slices = [_slices(guess_job(without_flags(position), EXPERT.mines)) for position in positions]
    return [
        Row("Guess on Expert, median", median(map(sum, slices)), "ms", theirs, "ms_toollib's odds", 8),
        Row("Guess on Expert, slowest", max(map(sum, slices)), "ms"),
        Row("Guess on Expert, longest slice", max(map(max, slices)), "ms", most=FRAME_MS),
    ]


def _odds_row(what: str, played: list[Turn]) -> Row:
    """ms_toollib ignores flags, so both get the position without them."""
    ours, theirs = [], []
    for turn in played:
        position = without_flags(turn.position)
        ours.append(_ms(partial(minewise.probabilities, position, EXPERT.mines)))
        theirs.append(_their_odds_ms(position))
    return Row(f"Odds on Expert, {what}, median", median(ours), "ms", median(theirs), "ms_toollib", 1)


def _expert_rows(games: int) -> list[Row]:
    played = [turn for number in range(1, games + 1) for turn in turns(*start(EXPERT, number))]
    hinted = [turn for turn in played if turn.advice.kind != "guess"]
    times = [_ms(partial(finish, advice_job(turn.position, EXPERT.mines, turn.last))) for turn in hinted]
    deeper = [
        ms
        for ms, turn in zip(times, hinted, strict=True)
        if turn.advice.pattern not in ("all-safe", "all-mines")
    ]
    return [
        _odds_row("every tenth move", played[::10]),
        _odds_row("where a guess is needed", [turn for turn in played if turn.advice.kind == "guess"]),
        Row("Hint on Expert, 99th percentile", percentile(times, 0.99), "ms", most=FRAME_MS),
        Row(
            "Hint on Expert beyond one number, 99th percentile", percentile(deeper, 0.99), "ms", most=FRAME_MS
        ),
    ]


def _sgt_ms(mines: int, boards: int) -> float | None:
    """By its own timing of each board, which leaves out its start-up."""
    program = shutil.which("sgt-mines") or shutil.which("sgt-mines", path="/usr/games")
    if not program:
        return None
    command = [program, "--generate", str(boards), "--time-generation", f"30x16n{mines}"]
    lines = subprocess.run(
        command, capture_output=True, text=True, check=True, timeout=300
    ).stdout.splitlines()
    return median(float(line.split()[-1]) * 1000 for line in lines)


def _deal_row(mines: int, boards: int) -> Row:
    ours = [_ms(partial(minewise.deal, 16, 30, mines, n, CENTRE, no_guess=True)) for n in range(boards)]
    adjust = partial(ms_toollib.laymine_solvable_adjust, 16, 30, mines, *CENTRE)
    peers = {"ms_toollib": median(_ms(adjust) for _ in range(boards))}
    if sgt := _sgt_ms(mines, boards):
        peers["sgt-mines"] = sgt
    faster = min(peers, key=peers.__getitem__)
    name = faster if sgt else f"{faster}; sgt-mines is not installed"
    return Row(f"No-guess Expert with {mines} mines, median", median(ours), "ms", peers[faster], name, 1)


def _mine_neighbours(layout: Grid) -> float:
    mines = {(r, c) for r, row in enumerate(layout) for c, square in enumerate(row) if square == "*"}
    steps = ((0, 1), (1, -1), (1, 0), (1, 1))
    return 2 * sum((r + down, c + across) in mines for r, c in mines for down, across in steps) / len(mines)


def _clumping_row(mines: int, boards: int) -> Row:
    ours, usual = (
        mean(
            _mine_neighbours(minewise.deal(16, 30, mines, n, CENTRE, no_guess=choice)) for n in range(boards)
        )
        for choice in (True, False)
    )
    return Row(f"Mine neighbours, no-guess Expert with {mines} mines", ours, "a mine", usual, "ordinary", 1.1)


def _slices(job: Job[object]) -> list[float]:
    marks = [time.process_time()]
    with suppress(NoBoard):
        marks.extend(time.process_time() for _ in job)
    marks.append(time.process_time())
    return [(later - earlier) * 1000 for earlier, later in pairwise(marks)]


def _huge_positions(level: Level, number: int) -> list[list[str]]:
    """A game that plays all that is certain at once, and is never unlucky when it must guess."""
    game, _ = start(level, number)
    assert game.layout
    under = uncovered(game.layout)
    positions = []
    while not game.finished:
        positions.append(position := game.position())
        safe, mines = finish(certain_job(position, level.mines))
        lucky = (
            divmod(at, level.cols)
            for at, shown in enumerate(game.cells)
            if chr(shown) == "." and chr(under[at]) != "*"
        )
        for square in safe or islice(lucky, 1):
            game.reveal(*square)
        for square in mines:
            game.flag(*square)
    return positions


def _huge_rows(quick: bool) -> list[Row]:
    asked = [(2000, None)] if quick else [(2000, None), (2000, "hard"), (3000, None), (9000, None)]
    boards = [NumberedBoard(Level(100, 100, mines), 1, no_guess=True, grade=grade) for mines, grade in asked]
    deals = [_slices(no_guess_job(board, (50, 50))) for board in boards]
    level = Level(100, 100, 1000 if quick else 2200)
    positions = _huge_positions(level, 1)[:: 20 if quick else 3]
    hints = [ms for position in positions for ms in _slices(advice_job(position, level.mines, (50, 50)))]
    odds = [ms for position in positions for ms in _slices(overlay_job(position, level.mines))]
    return [
        Row("100×100 no-guess deal, longest slice", max(map(max, deals)), "ms", most=FRAME_MS),
        Row("100×100 no-guess deal or refusal, slowest", max(map(sum, deals)) / 1000, "s", most=5),
        Row("100×100 hint, longest slice", max(hints), "ms", most=FRAME_MS),
        Row("100×100 odds, longest slice", max(odds), "ms", most=FRAME_MS),
    ]


def run(quick: bool) -> list[Row]:
    boards = 5 if quick else 101
    return [
        *_expert_rows(2 if quick else 40),
        *_guess_rows(2 if quick else 100),
        *(_deal_row(mines, boards) for mines in (99, 130, 170)),
        *(_clumping_row(mines, 3 * boards) for mines in (99, 130)),
        *_huge_rows(quick),
    ]
