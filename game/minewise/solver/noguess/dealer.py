"""Deal at random, play a trial, and move one mine wherever it is stuck, until a trial needs no move."""

from minewise.base.jobs import Job
from minewise.engine.grid import Square, index_of
from minewise.engine.levels import GRADES, NumberedBoard
from minewise.engine.rng import Rng
from minewise.solver.errors import NoBoard, TooHard
from minewise.solver.noguess.trial import Trial, places
from minewise.solver.work import Work

WORK_LIMIT = 3_000_000
TRIALS = 30  # Trials of one deal before it is given up.
FRESH_DEALS = 60  # Deals that may prove too easy for their grade before mines are drawn together.
HARD_STEPS = 6  # The most chains that one trial looks for.

_EASY, _PATTERNS, _HARD = range(3)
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
        self.work = Work(WORK_LIMIT)
        self.trial = trial = Trial(level.rows, level.cols, self.work)
        self.opening = 1 << trial.first + opening[0] * trial.stride + opening[1]
        self.allowed = trial.squares & ~trial.spread(self.opening)
        if self.allowed.bit_count() < level.mines:
            self.allowed = trial.squares ^ self.opening
        self.mines = 0

    def layout(self) -> list[str]:
        stride, level = self.trial.stride, self.level
        text = f"{self.mines >> self.trial.first:0{level.rows * stride}b}"[::-1].translate(_SQUARES)
        return [text[start : start + level.cols] for start in range(0, len(text), stride)]

    def search(self) -> Job[None]:
        too_easy = 0
        needed = None
        while True:
            if needed is None or too_easy < FRESH_DEALS:
                yield from self._scatter()
            else:
                self._gather()
            for _ in range(TRIALS):
                needed = yield from self._play()
                if needed is not None:
                    if self.grade in (None, needed):
                        return
                    too_easy += 1
                    break

    def _scatter(self) -> Job[None]:
        pool = list(places(self.allowed))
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
        spread = self.trial.spread
        if room := spread(spread(self.mines)) & self.allowed & ~self.mines:
            self.mines ^= self._pick(self.mines) | self._pick(room)

    def _play(self) -> Job[int | None]:
        """One trial. Returns the grade that it needed, or None if mines had to be moved."""
        trial, grade = self.trial, self.grade
        trial.start(self.mines, self.opening)
        needed, moves, hard_steps = _EASY, 0, 0
        while True:
            yield from trial.singles()
            if not trial.unopened:
                return None if moves else needed
            if grade != _EASY:
                if self.work.spend(8 * trial.step_cost):
                    yield
                if trial.pairs():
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
                return None if moves else _HARD
            moves += 1
            if moves > self.level.mines or not self._unstick():
                return None

    def _unstick(self) -> bool:
        trial = self.trial
        reach = trial.spread(trial.opened)
        source = trial.unfound & reach or self.mines & trial.spread(trial.unopened) & reach
        room = trial.unopened & ~reach & self.allowed or self.allowed & ~self.mines
        if not source or not room:
            return False
        old, new = self._pick(source), self._pick(room)
        self.mines ^= old | new
        trial.unfound = trial.unfound & ~old | new & trial.unopened
        trial.unopened = trial.unopened & ~new | old
        trial.opened &= ~new
        return True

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
