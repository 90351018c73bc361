"""`minewise review`: a replay's review, as text or JSON."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from minewise.base.errors import InputError
from minewise.base.jobs import finish
from minewise.coach.analysis.game import analyse_job
from minewise.coach.analysis.speed.report import SpeedReport
from minewise.coach.analysis.speed.words import saving_line
from minewise.coach.analysis.timeline import ERRORS, TITLES, Moment, Review
from minewise.coach.analysis.verdict import Verdict
from minewise.coach.analysis.words import clock
from minewise.engine.grid import mine_count
from minewise.engine.zini import zini_job
from minewise.session.figures import figures_of
from minewise.session.replay import Replay
from minewise.storage.formats import read_file


def run(args: argparse.Namespace) -> int:
    found = read_file(Path(args.file))
    replay = found.replay
    if replay is None:
        raise InputError(f"{args.file}: this holds a board but no moves, and a review needs a replay")
    for note in found.notes:
        print(f"{args.file}: {note}", file=sys.stderr)
    _, review, speed, *_ = finish(analyse_job(replay))
    print(json.dumps(_document(replay, review), indent=2) if args.json else _text(replay, review, speed))
    return 0


def _document(replay: Replay, review: Review) -> dict[str, Any]:
    return {
        "rows": len(replay.layout),
        "cols": len(replay.layout[0]),
        "mines": mine_count(replay.layout),
        "bbbv": review.bbbv,
        "won": review.won,
        "time_ms": replay.time_ms,
        "verdict": review.verdict and _verdict(review.verdict),
        "mistakes": [_moment(moment) for moment in review.of_kind("mistake")],
        "needless_guesses": [_moment(moment) for moment in review.of_kind("needless_guess")],
        "forced_guesses": [_moment(moment) for moment in review.of_kind("forced_guess")],
        "pauses": [_moment(moment) for moment in review.of_kind("pause")],
        "unjudged_moves": review.unjudged,
        "statistics": _statistics(replay),
    }


def _statistics(replay: Replay) -> dict[str, Any]:
    figures = figures_of(replay)
    return {
        "left": figures.left,
        "right": figures.right,
        "chords": figures.chords,
        "efficiency": figures.efficiency,
        "openings": figures.openings,
        "islands": figures.islands,
        "zini": finish(zini_job(replay.layout)),
    }


def _verdict(verdict: Verdict) -> dict[str, Any]:
    flag = verdict.flag
    return {
        "kind": verdict.kind,
        "text": verdict.line,
        "wrong_flag": flag and {"move": flag.move, "time_ms": flag.ms, "square": flag.square},
    }


def _moment(moment: Moment) -> dict[str, Any]:
    return {
        "move": moment.move,
        "time_ms": moment.ms,
        "square": moment.square,
        "pattern": moment.pattern,
        "risk": moment.risk,
        "text": moment.line,
        "reason": _reason(moment),
    }


def _reason(moment: Moment) -> list[str]:
    return [beat.spoken for beat in moment.beats]


def _text(replay: Replay, review: Review, speed: SpeedReport) -> str:
    layout = replay.layout
    ending = "Won" if review.won else "Lost" if review.verdict else "Unfinished"
    lines = [
        f"{ending} in {replay.time_ms / 1000:.3f} s. "
        f"Board {len(layout)}x{len(layout[0])}/{mine_count(layout)}, "
        f"3BV {review.bbbv_done} of {review.bbbv}, moves {len(replay.moves)}."
    ]
    if review.verdict:
        lines.append(review.verdict.line)
    if speed.savings:
        lines += ["", *map(saving_line, speed.savings)]
    lines.append("")
    for moment in review.moments:
        lines.append(f"{clock(moment.ms):>6}  {TITLES[moment.kind]:<14}  {moment.line}")
        if moment.kind in ERRORS:
            lines += [f"{'':24}{sentence}" for sentence in _reason(moment)]
    if review.unjudged:
        lines.append(f"Moves too tangled to judge: {review.unjudged}.")
    elif not review.moments:
        lines.append("No mistakes, guesses or long pauses.")
    return "\n".join(lines)
