"""The field for the mark scale, in both forms."""

from collections.abc import Callable

import ipywidgets as w

from lifelab.classroom.assign.scale import SCALES, Scale, checked_scale
from lifelab.classroom.forms.parts import labelled, number_field, row
from lifelab.language import _, number_text


class ScaleField(w.HBox):
    """A choice of scales, and a box for the percentage of each mark."""

    def __init__(self, on_change: Callable[[], None] = lambda: None) -> None:
        self._on_change = on_change
        self._choices: dict[str, Scale] = {_("no marks"): ()}
        self._choices |= {name.replace("-", " – "): scale for name, scale in SCALES.items()}
        self.choice = labelled(w.Dropdown(options=list(self._choices)), _("Marks"), "310px")
        self.limits: dict[str, w.Text] = {}
        self._boxes = row()
        super().__init__([self.choice, self._boxes], layout=w.Layout(flex_flow="row wrap"))
        self.choice.observe(lambda change: self._show(self._choices[change.new]), "value")

    def get(self) -> Scale:
        return checked_scale((mark, box.value) for mark, box in self.limits.items())

    def set(self, scale: Scale) -> None:
        """One with marks of its own, from an edited `assignment.toml`, joins the choices."""
        name = f"{scale[0][0]} – {scale[-1][0]}" if scale else _("no marks")
        self._choices.setdefault(name, scale)
        self.choice.options = list(self._choices)
        self.choice.value = name
        self._show(scale)

    def _show(self, scale: Scale) -> None:
        self.limits = {}
        parts = []
        for mark, least in scale:
            label = _("{mark} from").format(mark=mark)
            self.limits[mark] = box = number_field(number_text(least), f"{label} … %")
            box.observe(lambda _change: self._on_change(), "value")
            if least:
                parts.append(
                    w.HBox([w.Label(label), box, w.Label("%")], layout={"margin": "0 6px"})
                )
        self._boxes.children = parts
        self._on_change()
