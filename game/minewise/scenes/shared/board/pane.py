"""A controller on the screen: its view, its clicks, and the sound and speech of what happens."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.engine.game import FLAG, Game, Step
from minewise.engine.grid import Square, square_name
from minewise.engine.moves import Move
from minewise.scenes.shared.board.asides import Asides
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.tasks import Task
from minewise.session.aids import Aid, Pencil, Telling
from minewise.session.controller import Controller, Outcome, Redo, Turn, Undo
from minewise.session.decorations import Decorations
from minewise.session.interpreter import Click, Gesture, Mode, Peek, interpret, preview
from minewise.solver.explanation import Beat
from minewise.ui.board import narration
from minewise.ui.board.view import BoardView
from minewise.ui.inputs import DIRECTIONS, Key
from minewise.ui.sound import Sound

_PATIENCE = 0.15  # Work that ends sooner needs no words, and no change of face.
_BUZZ_MS = 15


class BoardPane:
    def __init__(
        self, scene: Scene, controller: Controller, on_outcome: Callable[[Outcome], object] = lambda _: None
    ) -> None:
        """A move by itself does not refresh the scene."""
        self.controller, self._scene, self._on_outcome = controller, scene, on_outcome
        self._services = services = scene.services
        self._turns: deque[Job[object]] = deque()
        self._turns_task: Task | None = None
        self._odds_task: Task | None = None
        self._busy_for = 0.0
        self._presented: Aid | None = None
        self._asides = Asides(services)
        self.view = BoardView(controller.game, services, self)

    def _turn_job(self, asked: Click | Turn | Peek) -> Job[None]:
        """Interpret a click, take the turn and present it. Every move on every board comes this way."""
        meaning = self.meaning_of(asked) if isinstance(asked, Click) else asked
        self.present(outcome := (yield from self.controller.turn_job(meaning)))
        held = isinstance(asked, Click) and asked.gesture == "hold" and self.controller.free
        if held and outcome.step and outcome.step.after[0] == FLAG:
            self._asides.flagged_by_holding()

    # The board view calls the methods below.

    @property
    def decorations(self) -> Decorations:
        return self.controller.decorations

    def click(self, gesture: Gesture, square: Square) -> None:
        self.queue(self._turn_job(Click(gesture, square, self.mode)))

    def click_close_up(self, gesture: Gesture, square: Square) -> None:
        """Take a click on a close-up only if the reason proves its move, as a tap may mean "close"."""
        move, telling = self.meaning_of(Click(gesture, square, self.mode)), self.controller.telling
        if isinstance(move, Move) and telling:
            if telling.proves(move, preview(move, self.game) or [square]):
                self.click(gesture, square)
            elif not self.game.at(square).isdigit():
                self._services.notice(tr("Not that one. Follow the reason a little further."))

    def point(self, row: float, col: float) -> None:
        self.controller.session.point(row, col)

    def meaning_of(self, click: Click) -> Move | Peek:
        settings = self._services.settings
        return interpret(click, self.game, settings, settings.quick_flags and self.controller.free)

    def preview(self, gesture: Gesture, square: Square) -> list[Square]:
        meaning = self.meaning_of(Click(gesture, square, self.mode))
        return [] if self.controller.locked else preview(meaning, self.game)

    def press_flags(self, square: Square) -> bool:
        meaning = self.meaning_of(Click("press", square, self.mode))
        return isinstance(meaning, Move) and meaning.flagging

    # The scene calls the methods below.

    @property
    def game(self) -> Game:
        return self.controller.game

    @property
    def mode(self) -> Mode:
        return self.controller.session.mode

    @property
    def busy(self) -> bool:
        return bool(self._turns)

    @property
    def waiting(self) -> bool:
        """Whether a turn has taken long enough to be noticed."""
        return self.busy and self._busy_for > _PATIENCE

    @property
    def can_sweep(self) -> bool:
        return self._services.settings.open_remaining and self.game.can_sweep

    def sweep(self) -> None:
        """Play Open Remaining where it is on offer, and otherwise read out the counter."""
        if self.can_sweep:
            self.play(Move("sweep", *self.view.square))
        else:
            self._services.say(narration.describe_counter(self.game))

    def begin(self, controller: Controller) -> None:
        """Put another board in the pane."""
        self.stop()
        self.controller, self._presented = controller, controller.aid
        self.view.set_game(controller.game)
        self._scene.refresh()

    def play(self, turn: Turn | Peek) -> None:
        self.queue(self._turn_job(turn))

    def undo(self) -> None:
        self.play(Undo())

    def redo(self) -> None:
        self.play(Redo())

    def queue(self, turn: Job[object]) -> None:
        """Queue a turn. Turns are taken in order, and at once if none of them has to think."""
        if self.waiting and self.controller.dealing:  # A click on a board not yet dealt is blind.
            return
        self._turns.append(turn)
        if len(self._turns) == 1:
            self._busy_for, job = 0.0, _in_order_job(self._turns)
            with suppress(StopIteration):
                next(job)
                self._turns_task = self._scene.start(job)

    def stop(self) -> None:
        """Drop the turns that are not yet taken."""
        self._turns.clear()
        self._turns = deque()
        if self._turns_task:
            self._turns_task.cancel()

    def show(self, aid: Aid | None, *, say: bool = True) -> None:
        self.controller.show(aid)
        self._present_aid(say=say)

    def _present_aid(self, *, say: bool = True) -> None:
        aid = self._presented = self.controller.aid
        if beat := aid and aid.beat:
            self.look_at(beat)
            self._services.say(beat.spoken if say else "")
        self._scene.refresh()

    def look_at(self, beat: Beat) -> None:
        """Scroll the board to the beat's marks, and the coach's card to its top."""
        self._scene.form.attention.scrolled.pop("coach", None)
        self.view.show_beat(beat)

    def turn_beat(self, by: int = 1) -> None:
        if isinstance(telling := self.controller.aid, Telling):
            self.show(telling.turned(by))

    def toggle_odds(self) -> None:
        self.controller.show_odds(wanted := not self.controller.odds.wanted)
        self._services.say(tr("The odds are shown.") if wanted else tr("The odds are hidden."))
        if wanted and self.controller.session.fair:
            self._services.notice(tr("A Fair board has no odds, so only proved squares are marked."))
        self._follow_odds()
        self._scene.refresh()

    def set_mode(self, mode: Mode) -> None:
        self.controller.set_mode(mode)
        self.controller.stop_peeking()
        self._scene.refresh()

    def point_to(self, start: Square) -> None:
        self._services.notice(tr("Start on the marked square, {square}.", square=square_name(start)))
        self.view.move_focus(start)

    def update(self, seconds: float) -> None:
        self.view.update(seconds)
        self._asides.follow(self.controller.session)
        self._follow_odds()
        before, self._busy_for = self._busy_for, self._busy_for + seconds if self.busy else 0.0
        if (before > _PATIENCE) != self.waiting:
            self._scene.refresh()

    def on_key(self, key: Key) -> bool:
        """Handle a key that the focused widget did not use."""
        if key.action == "status" and not self.controller.veiled:
            self._services.say(narration.describe_board(self.game))
        # While a button has the focus, the arrows and Enter are its own. Other keys take it back.
        if key.name in (*DIRECTIONS, "space") or key.action == "enter" or not self.view.on_key(key):
            return False
        self._scene.form.move_focus(self.view.key, quietly=True)
        return True

    def present(self, outcome: Outcome) -> None:
        sound, words = self._heard(outcome)
        if sound:
            self._services.sound(sound)
        if sound in ("flag", "unflag") and self._services.device == "touch":
            self._services.host.vibrate(_BUZZ_MS)
        self._services.say(words)
        if outcome.step and outcome.kind in ("moved", "tried"):
            self.view.animate(outcome.step)
            self._asides.moved(self.controller.session, outcome.step)
        elif outcome.step:
            self.view.bring_in([outcome.step.move.square])
        elif outcome.kind == "off-start" and (start := self.decorations.start):
            self.point_to(start)
        if self.controller.aid is not self._presented:
            self._present_aid()
        self._follow_odds()
        self._on_outcome(outcome)

    def _heard(self, outcome: Outcome) -> tuple[Sound | None, str]:
        game, aid, peeked = self.game, self.controller.aid, self.decorations.peeked
        match outcome:
            case Outcome("moved" | "tried", _, Step() as step):
                return _sound_of(step), narration.describe_step(game, step)
            case Outcome("undone" | "redone" as kind, Move() as move):
                done = tr("Undone.") if kind == "undone" else tr("Redone.")
                return "undo", f"{done} {narration.describe_square(game, move.square)}."
            case Outcome("undone" | "redone" as kind):
                return None, tr("Nothing to undo.") if kind == "undone" else tr("Nothing to redo.")
            case Outcome("idle", Move() as move):
                return None, narration.describe_square(game, move.square)
            case Outcome("supposed", Move() as move) if isinstance(aid, Pencil):
                return "wrong" if aid.broken else "click", aid.report(move.square)
            case Outcome("peeked") if peeked:
                return None, tr("under it: {what}", what=narration.describe_state(chr(peeked[1])))
        return None, ""

    def _follow_odds(self) -> None:
        if self.controller.odds.outdated_by(self.game, self.controller.session.fair):
            if self._odds_task:
                self._odds_task.cancel()
            self._odds_task = self._scene.start(self._odds_job())

    def _odds_job(self) -> Job[None]:
        overlay = self.controller.odds
        was_complete = overlay.complete
        yield from overlay.update_job(self.game)
        if was_complete and not overlay.complete:
            self._services.notice(
                tr("This position is too tangled for exact odds. Only proved squares are shown.")
            )


def _in_order_job(turns: deque[Job[object]]) -> Job[None]:
    try:
        while turns:
            yield from turns[0]
            if turns:
                turns.popleft()
    finally:
        turns.clear()


def _sound_of(step: Step) -> Sound:
    if step.exploded:
        return "boom"
    if step.move.flagging:
        return "flag" if step.after[0] == FLAG else "unflag"
    return "flood" if len(step.indexes) > 8 else "reveal" if step.move.kind == "reveal" else "chord"
