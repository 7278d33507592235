"""The people who play here: picking a name, and each one's page."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.analysis.progress import Form
from companion.language import N_, _
from companion.presenter.listing import GAMES
from companion.presenter.players import Profile, lately_text, name_of, puzzles_text, rating_text
from companion.screen.kit.box import Box
from companion.screen.kit.canvas import MIDDLE, RIGHT, Canvas
from companion.screen.kit.theme import CARD, EDGE, GOLD, QUIET, TEXT
from companion.screen.pages.name import NamePage
from companion.screen.ui import Act, Page, Ui
from companion.screen.widgets import Item, QuestionPage, draw_choices, draw_heading, draw_tiles
from companion.storage.roster import Person

ON_A_PAGE = 9
RIVALS = 3
REFRESH = 3.0  # seconds, while games are being analysed


class People(Page):
    """Names to choose among, over the other `choices`."""

    def __init__(
        self, title: str, choose: Callable[[Person], object], choices: Sequence[Item], but: int = -1
    ) -> None:
        self._title, self._choose, self._choices, self._but = title, choose, choices, but
        self._people: Sequence[Person] | None = None
        self._first = 0

    @property
    def stage(self) -> object:
        return self._first

    def follow(self, ui: Ui) -> None:
        if self._people is None:
            self._people = ()
            self._read(ui)

    def _read(self, ui: Ui) -> None:
        self._people = [person for person in ui.app.players.people() if person.id != self._but]
        self._first *= self._first < len(self._people)

    def draw(self, ui: Ui, area: Box) -> None:
        people, area = self._people or (), draw_heading(ui.canvas, area, self._title)
        foot, area = area.cut_bottom(54)
        items = [
            Item(
                person.name,
                partial(self._then_read_again, partial(self._choose, person)),
                note=_("Games: {count}").format(count=person.games),
                foreign=True,
            )
            for person in people[self._first :][:ON_A_PAGE]
        ]
        if items:
            draw_tiles(ui, area, items, columns=3)
        else:
            ui.canvas.text(_("Nobody has a name here yet."), area, 24, QUIET, across=MIDDLE)
        choices = [each._replace(act=partial(self._then_read_again, each.act)) for each in self._choices]
        choices += [Item(_("More names"), self._turn)] * (len(people) > ON_A_PAGE)
        draw_choices(ui, foot, choices, columns=3)

    def _then_read_again(self, act: Act) -> None:
        self._people = None
        act()

    def _turn(self) -> None:
        self._first, self.focus = self._first + ON_A_PAGE, 0
        self._first *= self._first < len(self._people or ())


def pick_name(ui: Ui, title: str, chosen: Callable[[str], object]) -> None:
    depth = len(ui.pages)

    def choose(name: str) -> None:
        chosen(name)
        ui.close(depth)

    typing = Item(
        _("New name"),
        lambda: ui.open(NamePage(title, "", lambda name: choose(name and ui.app.players.add(name).name))),
    )
    nobody = Item(_("No name"), partial(choose, ""))
    ui.open(People(_(title), lambda person: choose(person.name), [typing, nobody]))


def who_is_it(ui: Ui) -> Item:
    """Whose lessons and puzzles are shown."""
    title = N_("Who are you?")
    return Item(
        _(title),
        partial(pick_name, ui, title, lambda name: ui.change_settings(person=name)),
        "person",
        value=ui.snapshot.settings.person or _("Guest"),
    )


def open_roster(ui: Ui) -> None:
    def add(name: str) -> None:
        ui.close()
        if name:
            ui.app.players.add(name)

    adding = Item(_("New name"), lambda: ui.open(NamePage(N_("New name"), "", add)))
    ui.open(People(_("Players"), lambda person: ui.open(PersonPage(person.id)), [adding]))


class ProfilePage(Page):
    """A page of one person's progress, which grows while their games are analysed."""

    def __init__(self, id: int | None) -> None:
        """With no id it follows whoever is at the screen."""
        self._id = id
        self.profile: Profile | None = None
        self.next_reading = 0.0

    def follow(self, ui: Ui) -> None:
        if ui.now >= self.next_reading:
            self.next_reading = float("inf")
            self._read(ui)
        if self.profile and self.profile.progress.unreviewed:
            ui.draw_again(REFRESH)

    def _read(self, ui: Ui) -> None:
        self.profile = ui.app.profile(self._id)
        if self.profile.progress.unreviewed:
            self.next_reading = ui.now + REFRESH

    @property
    def waiting_text(self) -> str:
        count = len(self.profile.progress.unreviewed) if self.profile else 0
        return _("Games left to analyse: {count}").format(count=count) if count else ""


class PersonPage(ProfilePage):
    def draw(self, ui: Ui, area: Box) -> None:
        if not (profile := self.profile):
            return
        canvas, progress, person = ui.canvas, profile.progress, profile.progress.person
        head, area = area.cut_top(44, 4)
        aside, name = head.inset(6, 0).cut_right(380, 8)
        canvas.text(name_of(progress), name, 30, bold=True, foreign=True)
        note = self.waiting_text or _("Puzzles: {count}").format(count=puzzles_text(profile))
        canvas.text(note, aside, 17, QUIET, across=RIGHT)
        choices = [
            Item(_("Rename"), partial(self._rename, ui, person)),
            Item(_("Merge"), partial(self._merge, ui, person)),
        ]
        if not person.games:
            choices.append(Item(_("Remove"), partial(self._remove, ui, person)))
        area = draw_choices(ui, area, choices, columns=3)
        if not progress.forms:
            canvas.text(_("No games yet. Pick this name for the next one."), area, 24, QUIET, across=MIDDLE)
        for form, box in zip(progress.forms, area.columns(len(progress.forms) or 1, 8), strict=False):
            _draw_form(canvas, box, form)

    def _edit(self, ui: Ui, act: Act) -> None:
        ui.close(ui.pages.index(self) + 1)
        self.next_reading = 0.0
        act()

    def _rename(self, ui: Ui, person: Person) -> None:
        def rename(name: str) -> None:
            self._edit(ui, partial(ui.app.players.rename, person.id, name))

        ui.open(NamePage(N_("Rename"), person.name, rename))

    def _merge(self, ui: Ui, person: Person) -> None:
        def ask(other: Person) -> None:
            merge = partial(self._edit, ui, partial(ui.app.players.merge, person.id, other.id))
            answers = [
                Item(_("No"), ui.close, "undo"),
                Item(_("Yes, merge them"), merge, "person", value=f"{other.name} = {person.name}"),
            ]
            ui.open(QuestionPage(_("Are they one person?"), answers, _("This cannot be undone.")))

        ui.open(People(_("Which name is the same person?"), ask, (), but=person.id))

    def _remove(self, ui: Ui, person: Person) -> None:
        def remove() -> None:
            ui.close(ui.pages.index(self))
            ui.app.players.remove(person.id)

        answers = [Item(_("No"), ui.close, "undo"), Item(_("Remove"), remove, "erase", value=person.name)]
        ui.open(QuestionPage(_("Remove this player?"), answers, _("This cannot be undone.")))


def _draw_form(canvas: Canvas, box: Box, form: Form) -> None:
    canvas.rect(box, CARD)
    title, rest = box.inset(12, 6).cut_top(30)
    canvas.text(_(GAMES[form.game]), title.cut_left(160)[0], 22, bold=True)
    canvas.text(str(form.score), title.cut_left(160)[1], 17, across=RIGHT)
    lately, rest = rest.cut_top(26, 2)
    canvas.text(lately_text(form), lately, 18, GOLD, bold=True)
    table, chart = rest.cut_bottom(26 * RIVALS, 4)
    for rival, row in zip(form.rivals, table.rows(RIVALS), strict=False):
        name, score = row.cut_left(row.w * 0.4, 4)
        canvas.text(rival.name, name, 17, QUIET, foreign=True)
        canvas.text(str(rival.score), score, 17, across=RIGHT)
    if form.ratings:
        _draw_ratings(canvas, chart, form)


def _draw_ratings(canvas: Canvas, box: Box, form: Form) -> None:
    """Better is higher, so perfect play is at the top."""
    key, box = box.cut_bottom(20)
    canvas.text(_("Game by game. Higher up is better"), key, 14, QUIET, across=MIDDLE)
    axis, plot = box.inset(0, 10).cut_left(44, 12)
    plot, worst = plot.cut_right(8)[1], max(1, *(rating.value for rating in form.ratings))
    for value in (0, worst):
        y = plot.at(0, value / worst)[1]
        canvas.rect(Box(plot.x, y - 1, plot.w, 2), EDGE, 0)
        canvas.text(rating_text(form, value), Box(axis.x, y - 10, axis.w, 20), 14, QUIET, across=RIGHT)
    count = len(form.ratings)
    points = [plot.at((nth + 0.5) / count, each.value / worst) for nth, each in enumerate(form.ratings)]
    if count > 1:
        canvas.line(points, GOLD, 2.5)
    for point in points:
        canvas.circle(point, 4, TEXT)
