"""The options, in five tabs. Each applies at once."""

from collections.abc import Callable
from functools import partial

from minewise.base.i18n import tr
from minewise.scenes.options.data import data_page
from minewise.scenes.options.keys import keys_card
from minewise.scenes.options.pages import Pages
from minewise.scenes.shared.routes import HelpRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.storage.store import Store
from minewise.ui.widgets import Button, Column, Row, Sized, Widget
from minewise.ui.widgets.buttons import ButtonShape


class OptionsScene(Scene):
    def __init__(self, services: Services, store: Store) -> None:
        super().__init__(services)
        self._store = store
        self._tab = "game"
        self.refresh(focus="tab:game")

    def title(self) -> str:
        return tr("Options")

    def build(self) -> Widget:
        services, look, pages = self.services, self.services.look, Pages(self.services)
        tabs: dict[str, tuple[str, Callable[[], Widget]]] = {
            "game": (tr("Game"), pages.game),
            "look": (tr("Look"), pages.look),
            "comfort": (tr("Comfort"), pages.comfort),
            "keys": (tr("Keys"), partial(keys_card, self.services, self.open_dialog)),
            "data": (tr("Data"), partial(data_page, self, self._store)),
        }
        buttons = (
            Button(
                label,
                partial(self._open_tab, tab),
                key=f"tab:{tab}",
                style="quiet",
                selected=tab == self._tab,
                size=look.size("caption" if services.width < 600 else "button"),
                grow=1,
            )
            for tab, (label, _) in tabs.items()
        )
        bar = Row(*buttons, gap=4 if look.compact else 8)
        ways = (
            self._way("help", tr("Help"), partial(services.routes.go, HelpRoute())),
            self._way("quit", tr("Quit"), self._quit) if services.host.can_quit else None,
        )
        if services.width > 2 * services.height:
            top = self.header(self.title(), Sized(bar, width=services.width - 330), *ways)
        else:
            top = Column(self.header(self.title(), *ways), bar, gap=look.margin)
        return self.page(top, Column(tabs[self._tab][1]()), width=round(look.grown(880) / look.text_scale))

    def _way(self, key: str, label: str, action: Callable[[], object]) -> Button:
        look = self.services.look
        shape: ButtonShape = "icon" if look.compact else "beside"
        return Button(label, action, key=key, icon=key, shape=shape, style="quiet", size=look.size("button"))

    def _open_tab(self, tab: str) -> None:
        self._tab = tab
        self.form.attention.scrolled.clear()

    def _quit(self) -> None:
        self.services.routes.close_others()
        self.services.routes.back()
