"""Deal at random, play a trial, and move one mine wherever it is stuck, until a trial needs no move."""

from minewise.base.jobs import Job
from minewise.engine.grid import Square, index_of
from minewise.engine.levels import GRADES, NumberedBoard
from minewise.engine.rng import Rng
from minewise.solver.errors import NoBoard, TooHard
from minewise.solver.noguess.trial import Trial, places
from minewise.solver.work import Work

WORK_LIMIT = 2_000_000
TRIALS = 60  # Trials of one deal before it is given up.
HARD_STEPS = 6  # The most chains that one trial looks for.

_NOTHING, _EASY, _PATTERNS, _HARD = range(-1, 3)
_SQUARES = str.maketrans("01", ".*")


def no_guess_job(board: NumberedBoard, opening: Square) -> Job[list[str]]:
    """A layout that deductions finish from the opening. Raises NoBoard at the work limit."""
    index_of(opening, board.level.rows, board.level.cols)
    dealer = _Dealer(board, opening)
    try:
        yield from dealer.search()
    except TooHard:
        kind = f"no-guess {board.grade}" if board.grade else "no-guess"
        raise NoBoard(f"no {kind} board was found for {board.level.name} from this opening") from None
    return dealer.layout()


class _Dealer:
    def __init__(self, board: NumberedBoard, opening: Square) -> None:
        self.level = level = board.level
        self.grade = GRADES.index(board.grade) if board.grade else None
        kind = 0 if self.grade is None else 1 + self.grade
        self.rng = Rng(level.rows, level.cols, level.mines, board.number, *opening, kind)
        self.work = Work(min(WORK_LIMIT, 200_000 + 4000 * level.rows * level.cols))
        self.trial = trial = Trial(level.rows, level.cols, self.work)
        self.opening = 1 << trial.first + opening[0] * trial.stride + opening[1]
        self.allowed = trial.squares & ~trial.spread(self.opening)
        if self.allowed.bit_count() < level.mines:
            self.allowed = trial.squares ^ self.opening
        self.pool = list(places(self.allowed))
        self.mines = 0

    def layout(self) -> list[str]:
        stride, level = self.trial.stride, self.level
        text = f"{self.mines >> self.trial.first:0{level.rows * stride}b}"[::-1].translate(_SQUARES)
        return [text[start : start + level.cols] for start in range(0, len(text), stride)]

    def search(self) -> Job[None]:
        too_easy = False
        while True:
            yield from self._scatter()
            if too_easy and self.work.spent > self.work.limit // 4:
                self._gather()
            for failures in range(TRIALS):
                needed = yield from self._play(failures)
                if needed is not None:
                    if self.grade in (None, needed):
                        return
                    too_easy = True
                    break

    def _scatter(self) -> Job[None]:
        pool = self.pool.copy()
        digits = bytearray(b"0" * (pool[-1] + 1))
        for _ in range(self.level.mines):
            place = self.rng.below(len(pool))
            digits[~pool[place]] = ord("1")
            pool[place] = pool[-1]
            pool.pop()
            if self.work.spend(1):
                yield
        self.mines = int(digits, 2)

    def _gather(self) -> None:
        """Scattered mines on a sparse board need no logic, so draw a few into one patch."""
        spread = self.trial.spread
        patch = spread(spread(spread(self._pick(self.allowed)))) & self.allowed
        while self.mines & ~patch and 3 * (self.mines & patch).bit_count() < patch.bit_count():
            self.mines ^= self._pick(self.mines & ~patch) | self._pick(patch & ~self.mines)

    def _play(self, failures: int) -> Job[int | None]:
        """One trial. Returns the grade that it needed, or None if mines had to be moved."""
        trial, grade = self.trial, self.grade
        trial.start(self.mines, self.opening)
        if grade == _EASY and (yield from trial.floods()):
            return _NOTHING
        needed, moves, hard_steps = _EASY, 0, 0
        while True:
            yield from trial.singles()
            if not trial.unopened:
                return None if moves else needed
            if self.work.spend(8 * trial.step_cost):
                yield
            if grade != _EASY and trial.pairs():
                needed = max(needed, _PATTERNS)
                continue
            if grade == _HARD and hard_steps < HARD_STEPS:
                corners, chains = yield from trial.triples()
                if trial.decide(corners):
                    continue
                if trial.decide(chains):
                    needed = _HARD
                    hard_steps += 1
                    continue
            if grade in (None, _HARD) and not trial.unfound:
                # The counter is at 0 and the rest is safe. That alone makes a board hard as a last resort.
                if self.work.spent > self.work.limit // 2:
                    needed = _HARD
                return None if moves else needed
            moves += 1
            if moves > self.level.mines or not self._unstick(failures):
                return None

    def _unstick(self, failures: int) -> bool:
        """Move a mine that is in the way. The trial goes on, but only a new one vouches for the board."""
        trial = self.trial
        reach = trial.spread(trial.opened)
        source = trial.unfound & reach or self.mines & trial.spread(trial.unopened) & reach
        room = self._room(trial.squares & ~reach, failures)
        if not source or not room:
            return False
        old, new = self._pick(source), self._pick(room)
        self.mines ^= old | new
        trial.move(old, new)
        return True

    def _room(self, unseen: int, failures: int) -> int:
        """Where a mine may go. Out of sight it spoils no deduction, but mines would heap up there.

        So it goes out of sight only while that part is no denser than the board, and a little more with
        each trial that has failed.
        """
        free = self.allowed & ~self.mines
        density = (self.mines & unseen).bit_count() * len(self.pool) * 100
        usual = self.level.mines * unseen.bit_count() * (100 + 10 * failures)
        return free & unseen if density < usual and free & unseen else free

    def _pick(self, board: int) -> int:
        """One of the board's squares, each as likely."""
        rank, low = self.rng.below(board.bit_count()), 0
        size = board.bit_length()
        while size > 1:
            size = size + 1 >> 1
            half = board & (1 << size) - 1
            count = half.bit_count()
            if rank < count:
                board = half
            else:
                board >>= size
                rank -= count
                low += size
        return 1 << low
