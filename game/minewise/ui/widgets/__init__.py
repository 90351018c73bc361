"""The parts that screens are built from. Sizes are in design pixels."""

from minewise.ui.widgets.base import Widget
from minewise.ui.widgets.boxes import Card, Centred, Column, Flow, GridBox, Row, Sized, Space
from minewise.ui.widgets.buttons import Button
from minewise.ui.widgets.controls import Choice, Stepper, Switch
from minewise.ui.widgets.labels import Canvas, Chip, Figure, Picture, SilentText, Text
from minewise.ui.widgets.rows import ProgressBar
from minewise.ui.widgets.scroll import Scroll

__all__ = [
    "Button",
    "Canvas",
    "Card",
    "Centred",
    "Chip",
    "Choice",
    "Column",
    "Figure",
    "Flow",
    "GridBox",
    "Picture",
    "ProgressBar",
    "Row",
    "Scroll",
    "SilentText",
    "Sized",
    "Space",
    "Stepper",
    "Switch",
    "Text",
    "Widget",
]
