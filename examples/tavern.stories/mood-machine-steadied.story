# The mood machine: a word steadies her hands, though she is as afraid as before.
play You

choose "(Drip..."
choose "(Drip..."
choose "(Drip..."
choose "(Drip..."
choose "Take your time..."
Marta feels Fear
Marta does Speak(*, *, Pour, *)
choose "(Drip..."
Marta does Speak(*, *, Demand, *) to Rolf
Rolf does Speak(*, *, Pay, *)
