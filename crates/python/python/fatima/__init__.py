"""Emotions, memory, needs and social sense for game characters and social robots."""

from ._names import Value
from ._native import VERSION as __version__
from ._native import Error
from ._rows import Choice, Decision, Deed, Diagnostic, Emotion, LogRow, Memory, State
from ._scenario import Scenario, ScenarioWarning, load

__all__ = [
    "Choice",
    "Decision",
    "Deed",
    "Diagnostic",
    "Emotion",
    "Error",
    "LogRow",
    "Memory",
    "Scenario",
    "ScenarioWarning",
    "State",
    "Value",
    "__version__",
    "load",
]
