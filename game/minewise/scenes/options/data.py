"""The Data page of the options: export, import, undoing an import, and where the files are."""

from datetime import date
from functools import partial

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.scenes.shared.dialogs import Actions, Item
from minewise.scenes.shared.files import pick_file
from minewise.scenes.shared.report_button import report_button
from minewise.scenes.shared.routes import ImportingRoute, OpeningRoute, PlayersRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.tasks import in_long_slices
from minewise.scenes.shared.waiting import run_with_progress
from minewise.storage.players import shortened
from minewise.storage.store import Store
from minewise.storage.transfer.receipts import receipts
from minewise.ui.look import SMALL
from minewise.ui.widgets import Button, Card, GridBox, Text, Widget


def data_page(scene: Scene, store: Store) -> Widget:
    services = scene.services
    about = tr(
        "Export puts your games, progress and options in one file. Importing that file on another device"
        " adds them there, and replaces nothing."
    )
    undo = Button(tr("Undo an import"), partial(_choose_import, scene, store), key="undo-import", icon="undo")
    buttons = GridBox(
        Button(tr("Export my data"), partial(export, scene, store), key="export", icon="save"),
        Button(tr("Import data"), partial(_import, scene), key="import", icon="open"),
        report_button(scene),
        Button(tr("Players"), partial(services.routes.go, PlayersRoute()), key="players", icon="players"),
        *([undo] if receipts(store) else []),
        least=240,
        most=2,
    )
    folder = tr("This device's players are kept in {folder}", folder=store.players.disk.home)
    if store.disk.home != store.players.disk.home or not store.players.several:
        folder = tr("Your data is kept in {folder}", folder=store.disk.home)
    where = Text(folder, size=SMALL, ink="muted") if services.host.can_quit else None
    return Card(Text(about), buttons, where, gap=16)


def export(scene: Scene, store: Store) -> None:
    from minewise.storage.transfer.exporting import export_job, export_name
    from minewise.storage.transfer.gauge import Gauge

    services, gauge = scene.services, Gauge()
    name = export_name(store)

    def job() -> Job[list[str]]:
        data, missing = yield from export_job(store, services.settings, gauge)
        return missing if (yield from services.save_file_job(name, data)) else []

    def say_what_is_missing(missing: list[str]) -> None:
        if missing:
            services.notice(" ".join([tr("The export is not complete."), *missing[:5]]))

    run_with_progress(
        scene, tr("Exporting…"), in_long_slices(job()), say_what_is_missing, share=lambda: gauge.share
    )


def _import(scene: Scene) -> None:
    go = scene.services.routes.go
    pick_file(scene, tr("Import data"), lambda path: go(OpeningRoute(path)), (".minewise", ".jsonl"))


def _choose_import(scene: Scene, store: Store) -> None:
    items = [
        Item(
            f"undo:{place}",
            tr(
                "{file}, imported on {day}",
                file=shortened(receipt.heading.file),
                day=date.fromtimestamp(receipt.heading.at),
            ),
            partial(scene.services.routes.go, ImportingRoute(receipt.journal.path)),
        )
        for place, receipt in enumerate(receipts(store))
    ]
    scene.open_dialog(Actions(tr("Undo which import?"), items))
