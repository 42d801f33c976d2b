"""The full screen of `paperread read`: it draws the session, and hands keys to `Controls`."""

import asyncio
import sys
from collections.abc import Callable, Sequence
from typing import NamedTuple

from prompt_toolkit import Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    Dimension,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

from paperread.actions.study.notes.session import CurrentStep, ReadingSession
from paperread.actions.study.understanding.explain import Explained
from paperread.cli.output import ui
from paperread.cli.reader import layout
from paperread.cli.reader.controls import Controls
from paperread.cli.reader.layout import Row
from paperread.cli.reader.warnings import ScreenWatcher
from paperread.errors import NotHeldError
from paperread.model.text import printable

_TICK_SECONDS = 0.25
_ESCAPE_SECONDS = 0.05  # after which Esc is no longer the start of another key
_MOST_TYPED_ROWS = 8
_MOST_WARNINGS = 2
_OVERLAP_ROWS = 2  # that stay on the screen when a page is turned
_SAME_KEYS = {"right": "s", "left": "b", "c-d": "q", "c-z": "p", "enter": "enter", "c-j": "enter"}
_COLOURS = {name: f"ansi{name}" for name in ("red", "green", "yellow", "cyan")}
_STYLE = Style.from_dict({"bold": "bold", "dim": "dim", "mark": "bold ansiyellow", **_COLOURS})


class _Shown(NamedTuple):
    step: CurrentStep
    looked_up: Explained | None
    has_tried: bool
    width: int


class Screen:
    def __init__(self, session: ReadingSession, watcher: ScreenWatcher) -> None:
        self._session, self._controls, self._watcher = session, Controls(session), watcher
        self._scroll = 0
        self._covered_scroll = 0  # of the step, while a look-up covers it
        self._shown: _Shown | None = None
        self._laid_out: list[Row] = []
        self._body = Window(FormattedTextControl(self._visible_rows), always_hide_cursor=True)
        typed = BufferControl(self._controls.buffer, [BeforeInput("> ")])
        self._typing = Condition(lambda: self._controls.prompt is not None)
        line = Window(
            typed,
            height=Dimension(max=_MOST_TYPED_ROWS),
            wrap_lines=True,
            dont_extend_height=True,
        )
        prompt = [self._rows(self._label), line, self._rows(self._help)]
        windows = [
            self._rows(lambda step, width: layout.header(session, step, width)),
            self._body,
            self._rows(self._rule),
            self._rows(self._warnings),
            ConditionalContainer(HSplit(prompt), self._typing),
            ConditionalContainer(self._rows(self._footer), ~self._typing),
        ]
        self._app: Application[None] = Application(
            Layout(HSplit(windows), line),
            _STYLE if ui.has_colour(sys.stdout) else None,
            include_default_pygments_style=False,
            key_bindings=self._bindings(),
            full_screen=True,
            color_depth=ColorDepth.ANSI_COLORS_ONLY,
        )
        self._app.ttimeoutlen = _ESCAPE_SECONDS

    def run(self) -> None:
        """The ordinary screen comes back for each errand, such as the editor."""
        try:
            while self._session.step and not self._controls.has_quit:
                self._show_screen()
                self._controls.run_errand()
        except NotHeldError as error:
            if typed := self._controls.buffer.text.strip():
                raise NotHeldError(f"{error} You had typed: {typed}", error.paper_id) from error
            raise
        except KeyboardInterrupt:
            if typed := self._controls.buffer.text.strip():
                ui.tell(f"This was not saved: {typed}")
            raise

    def _show_screen(self) -> None:
        watcher = self._watcher
        watcher.draw = self._draw_now
        try:
            self._app.run(self._start, set_exception_handler=False)
        finally:
            watcher.draw = None
            while watcher.warnings:  # the screen may have ended before they were seen
                watcher.warn(watcher.warnings.pop(0))

    def _draw_now(self) -> None:
        """In the middle of a move, which keeps the event loop from drawing."""
        self._app.render_counter += 1
        self._app.renderer.render(self._app, self._app.layout)

    def _start(self) -> None:
        self._app.create_background_task(self._keep_time())

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            self._act(self._controls.tick)
            self._app.invalidate()

    def _act(self, move: Callable[[], None]) -> None:
        if self._app.is_done:
            return
        try:
            move()
        except Exception as error:
            self._app.exit(exception=error)
            return
        finally:
            self._watcher.wait = ""
        if self._controls.leaves_screen:
            self._app.exit()

    def _bindings(self) -> KeyBindings:
        keys, controls, typing = KeyBindings(), self._controls, self._typing

        def bind(key: str, when: Condition | bool, move: Callable[[str], None]) -> None:
            @keys.add(key, filter=when, eager=key == "escape")
            def handle(event: KeyPressEvent) -> None:
                self._watcher.warnings.clear()
                self._act(lambda: move(event.data))

        browsing = Condition(lambda: not typing())
        running = Condition(lambda: not self._session.is_paused)
        bind(Keys.Any, browsing, lambda key: controls.press(key.lower()))
        for name, meant in _SAME_KEYS.items():
            bind(name, browsing, lambda _, key=meant: controls.press(key))  # type: ignore[misc]
        for name in ("enter", "c-j"):
            bind(name, typing, lambda _: controls.submit())
        bind("escape", Condition(lambda: bool(controls.looked_up)), controls.press)
        bind("escape", typing, lambda _: controls.cancel())
        bind(Keys.BracketedPaste, True, controls.paste)
        bind("c-n", typing, lambda _: controls.paste("\n"))
        bind("down", running, lambda _: self._scroll_by(1))
        bind("up", running, lambda _: self._scroll_by(-1))
        bind("pagedown", running, lambda _: self._scroll_by(self._page))
        bind("pageup", running, lambda _: self._scroll_by(-self._page))
        bind(
            " ", Condition(lambda: running() and browsing()), lambda _: self._scroll_by(self._page)
        )

        @keys.add("c-c")
        @keys.add(Keys.SIGINT)
        def interrupt(event: KeyPressEvent) -> None:
            event.app.exit(exception=KeyboardInterrupt)

        return keys

    @property
    def _room(self) -> int:
        return self._body.render_info.window_height if self._body.render_info else 1

    @property
    def _page(self) -> int:
        return max(self._room - _OVERLAP_ROWS, 1)

    def _scroll_by(self, rows: int) -> None:
        last = len(self._content()) - self._room
        self._scroll = max(min(self._scroll + rows, last), 0)

    def _content(self) -> list[Row]:
        if step := self._session.step:
            controls, width = self._controls, self._app.output.get_size().columns
            shown = _Shown(step, controls.looked_up, step.id in controls.tried, width)
            if shown != self._shown:
                self._show(shown)
        return self._laid_out

    def _show(self, shown: _Shown) -> None:
        before, self._shown = self._shown or shown, shown
        if shown.looked_up and not before.looked_up:
            self._covered_scroll = self._scroll
        if shown.step.id != before.step.id or shown.looked_up:
            self._scroll = 0
        elif before.looked_up:
            self._scroll = self._covered_scroll
        if shown.looked_up:
            self._laid_out = layout.looked_up(shown.looked_up, shown.width)
        else:
            self._laid_out = layout.body(shown.step, shown.width, shown.has_tried)

    def _visible_rows(self) -> StyleAndTextTuples:
        height = self._app.output.get_size().rows
        return _fragments(self._content()[self._scroll : self._scroll + height])

    def _rule(self, _: CurrentStep, width: int) -> list[Row]:
        return [
            layout.rule(width, self._scroll > 0, self._scroll + self._room < len(self._content()))
        ]

    def _warnings(self, _: CurrentStep, width: int) -> list[Row]:
        said = filter(None, [*self._watcher.warnings[-_MOST_WARNINGS:], self._watcher.wait])
        return [row for text in said for row in layout.notice(text, width, "yellow")]

    def _label(self, _: CurrentStep, width: int) -> list[Row]:
        prompt = self._controls.prompt
        return layout.notice(prompt.label, width, "bold") if prompt else []

    def _help(self, _: CurrentStep, width: int) -> list[Row]:
        prompt = self._controls.prompt
        return [[(f"{prompt.help}. Esc goes back.", "dim")]] if prompt else []

    def _footer(self, step: CurrentStep, width: int) -> list[Row]:
        note = layout.notice(self._controls.note(step), width, "yellow")
        return note + layout.key_rows(self._controls.offered(step), width)

    def _rows(self, lay_out: Callable[[CurrentStep, int], Sequence[Row]]) -> Window:
        def fragments() -> StyleAndTextTuples:
            step, width = self._session.step, self._app.output.get_size().columns
            return _fragments(lay_out(step, width) if step else [])

        return Window(FormattedTextControl(fragments), dont_extend_height=True)


def _fragments(rows: Sequence[Row]) -> StyleAndTextTuples:
    fragments: StyleAndTextTuples = []
    for row in rows:
        pairs = ((piece, "") if isinstance(piece, str) else piece for piece in row)
        fragments += [(style and f"class:{style}", printable(text)) for text, style in pairs]
        fragments.append(("", "\n"))
    return fragments[:-1]
