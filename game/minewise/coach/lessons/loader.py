"""Reading a lesson file into a `Lesson`. The checker, not the loader, proves its goals."""

import re
import unicodedata
from dataclasses import replace
from pathlib import Path
from typing import Any

from minewise.base.errors import InputError
from minewise.base.files import MAX_TOML_BYTES, decode, parse_toml, read_bytes
from minewise.base.i18n import tr
from minewise.coach.lessons.diagram import read_diagram
from minewise.coach.lessons.fields import Fields, Size, quoted
from minewise.coach.lessons.goals import (
    ACTIONS,
    SQUARE_GOALS,
    TOOLS,
    AnyMove,
    Goal,
    OpenReview,
    Reveal,
    Tool,
    Win,
)
from minewise.coach.lessons.model import (
    FORMAT,
    AuthorText,
    Board,
    Deal,
    FreshGame,
    FreshPuzzle,
    Lesson,
    LessonStep,
)
from minewise.engine.grid import Setup, Square
from minewise.engine.levels import GRADES, Level, NumberedBoard
from minewise.engine.moves import Move
from minewise.skills import DEDUCTIONS, SCANNING, TEACHING_ORDER
from minewise.solver.explanation import TONES, Mark, Role

MAX_BOARDS = 100
MAX_STEPS = 200
MAX_BEATS = 20
MAX_PAR = 1000

_LESSON_KEYS = ("format", "id", "title", "summary", "chapter", "pattern", "test", "board")
_STARTS = ("grid", "deal", "game", "puzzle")
_BOARD_KEYS = (*_STARTS, "par", "step")
_MARK_KEYS = ("show", "mines", "safe", "less", "holds")
_GOAL_KEYS = (*SQUARE_GOALS, "win", "do", "guess", "demo")
_STEP_KEYS = ("say", *_MARK_KEYS, *_GOAL_KEYS, "picture", "layouts", "odds", "tools", "hint", "wrong", "beat")
_ZONE_ROLES: dict[str, Role] = {"": "zone", "max": "at_most", "min": "at_least"}
_DEAL_KEYS = ("level", "number", "opening", "grade")
_GAME_KEYS = ("level", "needs", "opening", "ordinary", "efficiency", "fair")
_PUZZLE_KEYS = ("needs", "level", "reduced")
_MOST_FRESH_SQUARES = 30 * 30  # Dealing tries board after board, so larger ones would be slow.

_FIRST_ENTRY = re.compile(r"""(?m)^[ \t]*(?:\[\[?board|["']?[\w.]{1,40}["']?[ \t]*=)""", re.IGNORECASE)
_LOWER_CASE_ONLY = re.compile(
    r"(?m)^[ \t]*(?:\[\[?board(?:\.step(?:\.beat)?)?\]|\w{1,40}[ \t]*=[ \t]*(?:true|false)\b)", re.IGNORECASE
)

# Each number and zone of a board keeps its colour from beat to beat.
_Tones = dict[Square | frozenset[Square], int]


def load_lesson(path: Path) -> Lesson:
    """Read a lesson file. Raises InputError, which names the file, board, step and cause."""
    return parse_lesson(decode(read_bytes(path, MAX_TOML_BYTES), path), str(path))


def parse_lesson(text: str, name: str) -> Lesson:
    fields = Fields(lesson_document(text, name), name)
    # A later format may have keys that this one does not know, so its number comes first.
    if "format" in fields and fields.number("format") > FORMAT:
        problem = tr("format {found} needs a newer Minewise: this one reads format {known}")
        fields.fail(problem.format(found=fields.number("format"), known=FORMAT))
    fields.allow(_LESSON_KEYS, ("title", "summary", "chapter"), _homes())
    if fields.number("format") != FORMAT:
        fields.fail(tr("the first line should be: format = {known}", known=FORMAT))
    for key in ("id", "title"):
        fields.require(key)
        if not any(unicodedata.category(character)[0] in "LNSP" for character in fields.line(key)):
            fields.fail(tr("{key} is blank", key=quoted(key)))
    boards = fields.tables("board", "[[board]]", MAX_BOARDS)
    return Lesson(
        id=fields.line("id").lower(),
        title=fields.text("title"),
        boards=tuple(_board(table, name, number) for number, table in enumerate(boards, 1)),
        summary=fields.text("summary"),
        chapter=fields.text("chapter"),
        patterns=_skills(fields, "pattern", TEACHING_ORDER),
        test=fields.switch("test"),
    )


def place(name: str, board: int, step: int | None = None) -> str:
    if step is None:
        return tr("{file}: board {board}", file=name, board=board)
    return tr("{file}: board {board}, step {step}", file=name, board=board, step=step)


def _tidied(text: str) -> str:
    """Forgive what is not TOML but is plainly meant: a title, a code fence, True for true."""
    text = text.replace("\u00a0", " ").rstrip().removesuffix("\n```") + "\n"
    start = first.start() if (first := _FIRST_ENTRY.search(text)) else 0
    text = "\n" * text.count("\n", 0, start) + text[start:]
    return _LOWER_CASE_ONLY.sub(lambda match: match[0].lower(), text)


def lesson_document(text: str, name: str) -> dict[str, Any]:
    """Parse a lesson file's TOML. An error quotes the line at fault."""
    text = _tidied(text)
    try:
        return parse_toml(text, name)
    except InputError as error:
        where = re.search(r"at line (\d+)", str(error))
        if not where:
            raise
        line = text.split("\n")[int(where[1]) - 1].strip()
        advice = tr("Use straight quotes.") if re.search(r"=\s*[“”‘’„]", line) else ""
        problem = tr(
            "{error}. That line reads {line}. {advice}", error=error, line=quoted(line), advice=advice
        )
        raise InputError(problem.strip()) from None


def _homes() -> dict[str, str]:
    return (
        dict.fromkeys(_LESSON_KEYS, tr("at the top of the file"))
        | dict.fromkeys(_BOARD_KEYS, tr("under {heading}", heading="[[board]]"))
        | dict.fromkeys(_STEP_KEYS, tr("under {heading}", heading="[[board.step]]"))
        | {"step": tr("to a board: write {heading}", heading="[[board.step]]")}
    )


def _board(table: object, name: str, number: int) -> Board:
    fields = Fields(table, place(name, number))
    fields.allow(_BOARD_KEYS, misplaced=_homes())
    if len(starts := [key for key in _STARTS if key in fields]) > 1:
        fields.fail(tr("a board has a {first} or a {second}, not both", first=starts[0], second=starts[1]))
    if "game" in fields or "puzzle" in fields:
        return _fresh_board(fields, name, number)
    start = _deal(fields.table("deal")) if "deal" in fields else _grid(fields)
    if isinstance(start, Deal):
        size = start.board.level.rows, start.board.level.cols
    else:
        size = len(start.layout), len(start.layout[0])
    steps, tones = [], _Tones()
    for step_fields in _steps(fields, name, number):
        steps.append(_step(step_fields, size, tones))
        if steps[-1].goal.squares and isinstance(start, Deal) and start.opening is None:
            step_fields.fail(tr("a goal can name squares only if the deal has an opening"))
        if steps[-1].goal == OpenReview() and not any(isinstance(step.goal, Win) for step in steps):
            step_fields.fail(tr("a review comes after a step that ends the game"))
    return Board(start, tuple(steps), _par(fields, size))


def _steps(fields: Fields, name: str, board: int) -> list[Fields]:
    tables = fields.tables("step", "[[board.step]]", MAX_STEPS)
    return [Fields(table, place(name, board, number)) for number, table in enumerate(tables, 1)]


def _fresh_board(fields: Fields, name: str, number: int) -> Board:
    """Read a board that is dealt afresh. It names no squares, and only its first step is played."""
    start = _game(fields.table("game")) if "game" in fields else _puzzle(fields.table("puzzle"))
    steps: list[LessonStep] = []
    for own in _steps(fields, name, number) if "step" in fields else ():
        own.allow(_STEP_KEYS, ("say", "hint"), _homes())
        allowed = ("say", "hint", "odds", "tools", "do" if steps else "win", *own.translations)
        if stray := [key for key in own.values if key not in allowed]:
            own.fail(tr("{key} cannot go here, on a board that is dealt afresh", key=quoted(stray[0])))
        after = ("next", "review") if "game" in fields else ("next",)
        goal = ACTIONS[own.choice("do", own.line("do").lower() or "next", after)]() if steps else Win()
        if "tools" in own and ("puzzle" in fields or "reveal" not in _tools(own)):
            own.fail(tr("{key} cannot go here, on a board that is dealt afresh", key=quoted("tools")))
        say, hint = own.text("say"), own.text("hint")
        steps.append(LessonStep(goal, say=say, hint=hint, odds=own.switch("odds"), tools=_tools(own)))
    if "par" in fields:
        fields.fail(tr("{key} cannot go here, on a board that is dealt afresh", key=quoted("par")))
    return Board(start, tuple(steps) or (LessonStep(Win()),))


def _game(fields: Fields) -> FreshGame:
    fields.allow(_GAME_KEYS)
    level, needs = _fresh_level(fields), _skills(fields, "needs", DEDUCTIONS)
    ordinary = fields.switch("ordinary") or fields.switch("fair")
    if needs and ordinary:
        fields.fail(tr('an ordinary game takes no "needs"'))
    if fields.switch("fair") and "opening" in fields:
        fields.fail(tr('a Fair game takes no "opening"'))
    efficiency = fields.number("efficiency") if "efficiency" in fields else 0
    if efficiency > 100:
        fields.fail(tr('"efficiency" is a percentage, up to 100'))
    return FreshGame(
        level,
        needs,
        _one_square(fields, "opening", (level.rows, level.cols)),
        ordinary,
        efficiency,
        fields.switch("fair"),
    )


def _puzzle(fields: Fields) -> FreshPuzzle:
    fields.allow(_PUZZLE_KEYS)
    level = _fresh_level(fields) if "level" in fields else None
    needs = _skills(fields, "needs", (*DEDUCTIONS, SCANNING) if level else TEACHING_ORDER)
    fields.require("needs")
    if not needs:
        fields.fail(tr("{key} is blank", key=quoted("needs")))
    return FreshPuzzle(needs, level, fields.switch("reduced") if "reduced" in fields else None)


def _skills(fields: Fields, key: str, known: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(fields.choice(key, item, known) for item in fields.items(key, "[,;]"))


def _level(fields: Fields) -> Level:
    fields.require("level")
    name = fields.line("level")
    try:
        return Level.parse(name)
    except ValueError as error:
        fields.fail(str(error))


def _fresh_level(fields: Fields) -> Level:
    level = _level(fields)
    if level.rows * level.cols > _MOST_FRESH_SQUARES:
        fields.fail(tr("a board that is dealt afresh has at most {limit} squares", limit=_MOST_FRESH_SQUARES))
    return level


def _one_square(fields: Fields, key: str, size: Size) -> Square | None:
    name = fields.line(key).lower()
    return fields.square(key, name, size) if name else None


def _grid(fields: Fields) -> Setup:
    fields.require("grid")
    rows = fields.values["grid"]
    listed = isinstance(rows, list) and all(isinstance(row, str) for row in rows)
    text = "\n".join(rows) if listed else fields.string("grid")
    try:
        return read_diagram(text)
    except ValueError as error:
        fields.fail(str(error))


def _deal(fields: Fields) -> Deal:
    fields.allow(_DEAL_KEYS)
    level = _level(fields)
    grade = fields.choice("grade", fields.line("grade").lower(), GRADES) if "grade" in fields else None
    number = fields.number("number")
    try:
        board = NumberedBoard(level, number, no_guess=True, grade=grade)
    except ValueError as error:
        fields.fail(str(error))
    return Deal(board, _one_square(fields, "opening", (level.rows, level.cols)))


def _par(fields: Fields, size: Size) -> tuple[Move, ...]:
    moves = []
    for item in fields.items("par", r"[,;\n]"):
        tool, _, names = item.partition(" ")
        kind = fields.choice("par", tool, TOOLS)
        moves += [Move(kind, *fields.square("par", name, size)) for name in names.split(" ")]
        if len(moves) > MAX_PAR:
            fields.fail(tr('"par" is longer than {limit} moves', limit=MAX_PAR))
    return tuple(moves)


def _step(fields: Fields, size: Size, tones: _Tones) -> LessonStep:
    fields.allow(_STEP_KEYS, ("say", "hint", "wrong"), _homes())
    step = LessonStep(
        goal=_goal(fields, size),
        picture=_one_square(fields, "picture", size),
        layouts=fields.squares("layouts", size),
        odds=fields.switch("odds"),
        tools=_tools(fields),
        hint=fields.text("hint"),
        wrong=_replies(fields, size),
    )
    if step.tool not in step.tools:
        fields.fail(tr('the goal is {key}, but "tools" leaves that out', key=quoted(step.goal.name)))
    parts = [_with_beat(step, fields, size, tones)]
    tables = fields.tables("beat", "[[board.step.beat]]", MAX_BEATS) if "beat" in fields else ()
    for number, table in enumerate(tables, 2):
        beat = Fields(table, tr("{step}, beat {n}", step=fields.place, n=number))
        beat.allow(("say", *_MARK_KEYS), ("say",), _homes())
        beat.require("say")
        parts.append(_with_beat(parts[-1], beat, size, tones))
    return replace(parts[0], then=tuple(parts[1:]))


def _with_beat(step: LessonStep, fields: Fields, size: Size, tones: _Tones) -> LessonStep:
    """Copy the step with a beat's words and marks. A beat that gives no marks keeps the previous ones."""
    step = replace(step, say=fields.text("say"))
    if not any(key in fields for key in _MARK_KEYS):
        return step
    show, mines, safe, less = (fields.squares(key, size) for key in ("show", "mines", "safe", "less"))
    holds, zones = fields.table("holds"), []
    if holds.values and show:
        tones.setdefault(show[0], sum(isinstance(key, tuple) for key in tones) % TONES)
    tone = tones.get(show[0], 0) if show else 0
    for names, count in holds.values.items():
        squares = frozenset(fields.square("holds", name, size) for name in re.split(r"[\s,;]+", names))
        limit = re.fullmatch(r"(max|min|) *([1-8])", str(count).strip().lower() if count else "")
        if not limit or len(squares) <= int(limit[2]):
            fields.fail(tr('"holds" needs more squares than mines, as in: holds."a2 b2" = 1, or = "max 1"'))
        role = _ZONE_ROLES[limit[1]]
        zones.append(Mark(role, tuple(sorted(squares)), tones.setdefault(squares, tone), mines=int(limit[2])))
    return replace(step, show=show, mines=mines, safe=safe, less=less, holds=tuple(zones), tone=tone)


def _tools(fields: Fields) -> tuple[Tool, ...]:
    return tuple(fields.choice("tools", item, TOOLS) for item in fields.items("tools")) or TOOLS


def _goal(fields: Fields, size: Size) -> Goal:
    kinds: list[type[Goal]] = [kind for key, kind in SQUARE_GOALS.items() if key in fields]
    if fields.switch("win"):
        kinds.append(Win)
    if "do" in fields:
        kinds.append(ACTIONS[fields.choice("do", fields.line("do").lower(), ACTIONS)])
    if not kinds:
        fields.fail(tr("the step has no goal: give it one of reveal, flag, unflag, chord, win or do"))
    kind, *others = kinds
    if others:
        problem = tr("a step has one goal, but this has {first} and {second}")
        fields.fail(problem.format(first=kind.name, second=others[0].name))
    goal = kind(
        fields.squares(kind.name, size) if kind.tool else (), fields.switch("guess"), fields.switch("demo")
    )
    if kind.tool and not goal.squares:
        fields.fail(tr("{key} names no square", key=quoted(kind.name)))
    if goal.guess and kind not in (Reveal, Win, AnyMove):
        fields.fail(tr('"guess" goes with a goal that opens squares'))
    if goal.demo and len(goal.squares) != 1:
        fields.fail(tr('"demo" goes with a goal of one square'))
    return goal


def _replies(fields: Fields, size: Size) -> dict[Square, AuthorText]:
    if not isinstance(fields.values.get("wrong", {}), dict):
        fields.fail(tr('"wrong" needs a square, as in: wrong.c1 = "Why not."'))
    replies = fields.table("wrong")
    for code, translation in fields.translations.items():
        replies.translations[code] = translation.table("wrong")
        replies.translations[code].allow(replies.values)
    return {
        fields.square("wrong", name, size): replies.text(key)
        for key in replies.values
        for name in re.split(r"[\s,;]+", key)
    }
