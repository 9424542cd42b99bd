import copy
import pickle
import re
from pathlib import Path

import fatima
import numpy as np
import pandas as pd
import pytest

ROOT = Path(__file__).parents[3]
TAVERN = ROOT / "examples" / "tavern.json"
WAVER = {
    "fatima": 1,
    "characters": [{"name": "Zoë"}],
    "rules": [{"name": "all", "decisions": [{"action": "Wave", "conditions": ["Half(5) = 2.5"]}]}],
}


def half(number, by=2):
    return number / by if isinstance(number, int | float) else None


def test_values_keep_their_types():
    inn = fatima.load(TAVERN)
    for value in [True, False, 3, -2.5, 1e-7, "Cellar", "nan", "太郎", None]:
        inn.tell("You", "Holds(Bag)", value)
        found = inn.ask("You", "Holds(Bag)")
        assert (found, type(found)) == (value, type(value))
    inn.tell("You", "Holds(Bag)", np.float64(0.5), certainty=np.float32(0.5))
    assert inn.query("You", "Holds([what]) = [n]") == [{"what": "Bag", "n": 0.5}]
    with pytest.raises(ValueError):
        inn.tell("You", "Holds(Bag)", float("nan"))


def test_a_character_perceives_feels_decides_and_explains():
    inn = fatima.load(TAVERN)
    inn.perceive("Event(Action-End, Rolf, Speak(Bar, Bar, Cheat, Oily), Marta)", who=["Marta"])
    assert inn.state("Marta")["emotions"][0]["target"] == "Rolf"
    assert inn.memories("Marta")[0]["emotions"] == ["Hate", "Anger"] and inn.memories("You") == []
    assert inn.decide("Marta")[0]["utterance"].startswith("Shut the door")
    assert "bad coin" in inn.explain("Marta")
    assert [deed["who"] for deed in inn.step("You")] == ["Marta"]
    assert inn.choices("You")[-1]["target"] is None
    assert inn.choose("You", 0)[0]["utterance"] == "A mug of ale, please."


def test_a_play_is_rows_that_pandas_takes():
    inn = fatima.load(TAVERN)
    moods = []

    def wait(choices):
        moods.append(inn.state("Marta")["mood"])
        return len(choices) - 1

    log = pd.DataFrame(inn.play(wait))
    assert list(log.columns) == list(fatima.LogRow.__annotations__)
    assert log.iloc[-1]["utterance"].startswith("That's time") and log.iloc[-1]["tick"] == 18
    assert log["tick"].is_monotonic_increasing and min(moods) < 0
    assert max(row["tick"] for row in fatima.load(TAVERN).play(turns=3)) == 2
    again = fatima.load(TAVERN)
    with pytest.raises(fatima.Error, match="none is number 9"):
        again.play(lambda _: 9)
    assert again.play(lambda _: 0)[0] == fatima.load(TAVERN).play(lambda _: 0)[1]


def test_explore_and_check():
    inn = fatima.load(TAVERN)
    endings = inn.explore(plays=50)["endings"]
    assert {ending["state"] for ending in endings} == {"Bed", "Street"}
    assert [found["code"] for found in inn.check()] == ["end-states"]


@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_twin_goes_on_the_same_and_apart(twin):
    inn = fatima.load(TAVERN, seed=2**64 - 1, meta_beliefs={"Half": half})
    inn.play(turns=4)
    other, save = twin(inn), inn.save()
    log = other.play()
    assert inn.save() == save and other.ask("You", "Half(3)") == 1.5
    assert inn.play() == log
    inn.restore(save)
    assert inn.play() == log


def test_a_pickle_of_version_1_opens():
    inn = pickle.loads((Path(__file__).parent / "pickle-v1.txt").read_bytes())
    assert inn.ask("Ada", "Has(Pie)") is True


def test_functions_are_meta_beliefs_on_every_thread():
    waver = fatima.Scenario(WAVER, meta_beliefs={"Half": half})
    assert waver.decide("Zoë")[0]["action"] == "Wave" and waver.ask("Zoë", "Half(Pie)") is None
    assert waver.explore(plays=300, turns=3)["rules_never_fired"] == []


@pytest.mark.parametrize("raised", [KeyError, KeyboardInterrupt])
def test_a_functions_exception_comes_through(raised):
    def broken(_):
        raise raised("no map")

    waver = fatima.Scenario(WAVER, meta_beliefs={"Half": broken})
    with pytest.raises((fatima.Error, KeyboardInterrupt), match="no map") as caught:
        waver.step()
    assert isinstance(caught.value.__cause__ or caught.value, raised)
    assert waver.state("Zoë")["tick"] == 0


def test_errors_have_the_engines_messages():
    with pytest.raises(fatima.Error, match="did you mean `Marta`"):
        fatima.load(TAVERN).decide("Martha")
    with pytest.raises(fatima.Error, match=r"mood cannot be 11(.|\n)*scenario.json:\d"):
        fatima.Scenario({"fatima": 1, "characters": [{"name": "A", "mood": np.int64(11)}]})
    with pytest.raises(fatima.Error, match="missing.json"):
        fatima.load("missing.json")
    with pytest.warns(fatima.ScenarioWarning, match="unbound-variable"):
        fatima.Scenario({**WAVER, "rules": [{"name": "all", "decisions": [{"action": "[x]"}]}]})


@pytest.mark.parametrize("page", ["crates/python/README.md", "docs/python.md"])
def test_the_manuals_code_runs(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})  # noqa: S102
