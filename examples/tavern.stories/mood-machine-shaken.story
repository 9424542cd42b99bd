# The mood machine: Rolf has cheated her before. Her fear shakes her, and she drops his mug.
play You

choose "(Drip..."
choose "(Drip..."
choose "(Drip..."
choose "(Drip..."
Marta feels Fear
Marta believes MoodOnAxis(Nerves) = Shaken
choose "(Drip..."
Marta does Speak(*, *, Spill, *)
