"""What calls return: plain dictionaries, a list of which `pandas.DataFrame` takes."""

from typing import Any, NotRequired, TypedDict


class Choice(TypedDict):
    """Something that a player can do."""

    action: str
    target: str | None
    utterance: NotRequired[str | None]
    id: NotRequired[str]


class Decision(Choice):
    """Something that a character would like to do. The higher its utility, the better."""

    utility: float
    style: NotRequired[str]


class Deed(Choice):
    """Something that a character did in a round."""

    who: str
    line: NotRequired[str]
    style: NotRequired[str]


class LogRow(TypedDict):
    """A deed in a story, with the doer's mood and strongest emotion as it acted."""

    tick: int
    who: str
    action: str
    target: str | None
    utterance: str | None
    style: str | None
    mood: float
    emotion: str | None
    intensity: float


class Emotion(TypedDict):
    """Something that a character feels, from 0 to 10."""

    type: str
    subtype: NotRequired[str]
    intensity: float
    target: str | None
    cause: str | None


class Memory(TypedDict):
    """An event in a character's record, and the types of the emotions that it caused."""

    id: int
    event: str
    tick: int
    emotions: list[str]


class State(TypedDict):
    """How a character stands. A system that it does not have has no key."""

    tick: int
    mood: float
    emotions: list[Emotion]
    goals: list[dict[str, Any]]
    beliefs: list[dict[str, Any]]
    attitudes: NotRequired[dict[str, float]]
    emotional_memory: NotRequired[dict[str, Any]]
    needs: NotRequired[dict[str, Any]]
    plans: NotRequired[dict[str, Any]]
    features: NotRequired[dict[str, float]]
    mood_machine: NotRequired[dict[str, Any]]


class Diagnostic(TypedDict):
    """Something doubtful in a scenario."""

    severity: str
    code: str
    message: str
    file: str | None
    line: int | None
    column: int | None
    hint: str
