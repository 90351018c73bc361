"""The Fair rule, through `minewise.FairGame`, against plain listing of every layout."""

import random
from collections import Counter
from itertools import combinations

import pytest

import brute_force
import minewise
from fair_games import play
from minewise.base.jobs import finish
from minewise.coach.judge.moves import judge_job
from minewise.engine.grid import Setup, layout_from
from minewise.engine.moves import Move
from minewise.session import fair
from minewise.session.fair import fate_job


def drawn(picture):
    """A Fair game from rows of `o` open, `*` mine, `F` flagged mine, `f` wrong flag and `.` safe."""
    rows = picture.split()
    position = brute_force.drawn(picture.replace("f", "."))[0]
    layout = tuple(row.translate(str.maketrans("oFf", ".*.")) for row in rows)
    game = minewise.FairGame.from_setup(Setup(layout, tuple(position)))
    for square in brute_force.squares(rows, "f"):
        game.flag(*square)
    return game


def numbers(game):
    return [row.replace("F", ".") for row in game.position()]


def fitting(game):
    return [frozenset(layout) for layout in brute_force.layouts(numbers(game), game.mines)]


def mines_of(layout):
    return frozenset(brute_force.squares(layout, "*"))


def sealed_squares(position, layouts):
    """The squares of every set whose count, and whose share of each number outside it, never changes."""
    always = frozenset.intersection(*layouts)
    doubtful = sorted(frozenset.union(*layouts) - always)
    views = {
        at: set(brute_force.touching(position, *at))
        for at in brute_force.squares(position, ".012345678")
        if at not in always
    }
    sealed = set()
    for size in range(2, len(doubtful) + 1):
        for pocket in map(frozenset, combinations(doubtful, size)):
            if pocket <= sealed or len({len(pocket & mines) for mines in layouts}) > 1:
                continue
            if all(
                len({len(pocket & mines & view) for mines in layouts if at not in mines}) == 1
                for at, view in views.items()
                if at not in pocket
            ):
                sealed |= pocket
    return sealed


def small_games(count):
    for seed in range(count):
        rng = random.Random(seed)
        rows, cols = rng.choice([(2, 8), (3, 6), (4, 5), (4, 4)])
        mines = rng.sample(range(rows * cols), rng.randint(3, 6))
        layout = layout_from(mines, rows, cols)
        safe = [index for index in range(rows * cols) if index not in mines]
        opened = rng.sample(safe, max(1, rows * cols - rng.randint(7, 10)))
        flat = "".join("o" if at in opened else cell for at, cell in enumerate("".join(layout)))
        game = drawn(" ".join(flat[start : start + cols] for start in range(0, len(flat), cols)))
        while (
            seed % 2
            and not game.finished
            and (guess := minewise.guess(game.position(), game.mines)).risk == 0
        ):
            game.reveal(*guess.square)
        if not game.finished:
            yield game


def test_the_same_guesses_are_forced_as_by_brute_force_and_the_judge_agrees():
    seen = Counter()
    for game in small_games(300):
        position, layouts = game.position(), fitting(game)
        covered = brute_force.squares(position, ".")
        safe = {at for at in covered if not any(at in mines for mines in layouts)}
        sealed = sealed_squares(position, layouts) if safe else set(covered)
        for square in covered:
            mine = all(square in mines for mines in layouts)
            kind = "safe" if square in safe else "mine" if mine else "needless"
            if kind == "needless" and square in sealed:
                kind = "pocket" if safe else "forced"
            seen[kind] += 1
            quality = finish(judge_job(game, Move("reveal", *square), fair=True)).quality
            assert quality == {"safe": "proved", "mine": "refuted", "needless": kind}.get(kind, "best"), (
                position
            )
            before = game.layout
            game.reveal(*square)
            assert (game.status == "lost") == (kind in ("mine", "needless")), (position, game.mines, square)
            assert mines_of(game.layout) in layouts
            if (square in mines_of(before)) == (game.status == "lost"):
                assert game.layout == before, "the mines moved though the guess ended the right way"
            game.undo()
            assert (game.layout, game.position()) == (before, position)
    assert min(seen.values()) > 60 and len(seen) == 5, seen


@pytest.mark.parametrize(
    ("picture", "move", "ending"),
    [
        ("o*.. .... ..*.", Move("reveal", 0, 1), "safe"),
        ("oo.. *... .*.*", Move("reveal", 2, 0), "mine"),
        ("oF.. .... ..**", Move("chord", 0, 0), "mine"),
        ("F... .o.. ..F* ....", Move("chord", 1, 1), "mine"),
    ],
)
def test_new_layouts_are_even_among_those_that_fit_the_ending(picture, move, ending):
    game = drawn(picture)
    targets = {divmod(index, game.cols) for index in game.targets(move)}
    wanted = [mines for mines in fitting(game) if bool(mines & targets) == (ending == "mine")]
    draws = 12 * len(wanted) if len(wanted) > 100 else 40 * len(wanted)
    counts = Counter(mines_of(finish(fate_job(game, move, number)).layout) for number in range(draws))
    assert counts.keys() <= set(wanted)
    each, freedom = draws / len(wanted), len(wanted) - 1
    chi_squared = sum((counts[mines] - each) ** 2 / each for mines in wanted)
    assert chi_squared < freedom + 4 * (2 * freedom) ** 0.5


@pytest.mark.parametrize(
    ("picture", "move", "status"),
    [
        ("oF.* o...", Move("chord", 0, 0), "playing"),  # Its one square had to be guessed.
        ("of.* o*..", Move("chord", 0, 0), "playing"),  # A flag is no evidence, even a wrong one.
        ("oF.. ....", Move("chord", 0, 0), "lost"),  # Two unproved squares are one too many.
        ("oF.. ....", Move("sweep", 0, 0), "lost"),
        ("ooo ooo .F.", Move("sweep", 0, 0), "won"),  # Every square is proved.
        ("of o*", Move("sweep", 0, 0), "won"),
    ],
)
def test_a_chord_or_open_remaining_is_one_move(picture, move, status):
    game = drawn(picture)
    game.play(move)
    assert game.status == status


def test_a_proved_square_under_a_flag_still_makes_a_guess_needless():
    game = drawn("ooo.. f*ff. ..... ...**")
    game.reveal(3, 0)
    assert game.status == "lost"


def test_the_first_reveal_is_as_laid():
    game = minewise.FairGame.from_layout(["*..", "..."])
    game.reveal(0, 0)
    assert game.status == "lost" and isinstance(game, minewise.Game)


def test_the_riskiest_guesser_always_wins_and_its_last_layout_plays_the_whole_game():
    guesses = 0
    for number in range(4):
        game, made = play(number)
        guesses += made
        again = minewise.Game.from_layout(game.layout)
        for step in game.history:
            assert (again.play(step.move).indexes, again.last_step.after) == (step.indexes, step.after)
        assert game.status == again.status == "won" and game.fair
        assert play(number)[0].layout == game.layout
    assert guesses >= 4


def test_past_the_work_limit_the_mines_stay_even_through_undo(monkeypatch):
    game = drawn("o*.... ...... ..*.** ......")
    game.reveal(0, 1)
    moved = game.layout
    monkeypatch.setattr(fair, "WORK_LIMIT", 0)
    game.reveal(*next(at for at in brute_force.squares(moved, ".") if at[1] > 3))
    assert not game.fair and game.status == "playing"
    game.undo(), game.undo()
    assert game.layout == moved


def test_the_engine_refuses_a_layout_that_changes_an_open_number():
    game = minewise.Game.from_layout([".*..", "...."])
    game.reveal(0, 0)
    with pytest.raises(ValueError, match="does not fit"):
        game.play(Move("reveal", 1, 0), ["...*", "...."])
    assert game.layout == (".*..", "....")
