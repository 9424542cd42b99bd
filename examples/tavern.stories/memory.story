# Emotional memory: she serves a stranger on trust. Cheat her, and your next order frightens her.
play You

choose "A mug of ale..."
Marta does not feel Fear
choose "(Drip..."
Marta does Speak(*, *, Serve, *) to You
choose "(Pay with the lead..."
Marta feels Anger
choose "A mug of ale..."
Marta feels Fear
choose "(Drip..."
choose "(Drip..."
Marta does Speak(*, *, Demand, *) to You
choose "(Pay with good..."
Marta feels Relief
Marta believes Recalls(You, Speak(*, *, Cheat, *), SELF) = True
