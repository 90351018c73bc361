"""Clear records and Restore, as items for a menu."""

from collections.abc import Callable
from functools import partial

from minewise.base.errors import InputError
from minewise.base.i18n import tr, tr_n
from minewise.scenes.shared.dialogs import Actions, Confirm, Item, Message
from minewise.scenes.shared.scene import OpenDialog
from minewise.scenes.shared.services import Services
from minewise.storage import backups
from minewise.storage.records import Records

Reload = Callable[[], object]


def clear_item(
    services: Services, open_dialog: OpenDialog, records: Records, games: int, reload: Reload
) -> Item:
    def clear() -> None:
        try:
            backups.clear(records)
        except InputError as error:
            open_dialog(Message(tr("The records were not cleared"), str(error)))
        else:
            services.notice(tr("Records cleared. Restore brings them back."))
            reload()

    warning = tr_n(
        "Your {n} game and its medals are put away, and can be restored. Lessons and drills stay.",
        "All {n} games and their medals are put away, and can be restored. Lessons and drills stay.",
        games,
    )
    ask = Confirm(tr("Clear the records?"), warning, tr("Clear"), clear, danger=True)
    return Item("clear", tr("Clear records"), partial(open_dialog, ask), "trash", "danger", games > 0)


def restore_item(
    services: Services, open_dialog: OpenDialog, records: Records, reload: Reload
) -> Item | None:
    """Make the Restore item, or return None if nothing has been cleared."""
    found = backups.backups(records)

    def restored(games: int) -> None:
        services.notice(tr_n("{n} game was restored.", "{n} games were restored.", games))
        reload()

    def failed(error: Exception) -> None:
        services.notice(f"{tr('The records were not restored.')} {error}")
        reload()

    def restore(backup: backups.Backup) -> None:
        services.tasks.start(backups.restore_job(records, backup), restored, failed, (InputError,), records)

    if not found:
        return None
    choices = [
        Item(f"restore:{place}", tr("Cleared on {day}", day=backup.label), partial(restore, backup), "undo")
        for place, backup in enumerate(found)
    ]
    choose = partial(open_dialog, Actions(tr("Restore records"), choices))
    return Item("restore", tr("Restore records"), choose if found[1:] else choices[0].action, "undo")
