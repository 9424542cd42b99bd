# Needs: the same evening, but she has eaten.
play You

choose "A mug of ale..."
choose "(Drip..."
choose "(Pay with good..."
choose "You look famished..."
Marta believes NeedIntensity(Hunger) = 0
choose "(Drip..."
choose "(Drip..."
choose "(Drip..."
choose "Have you a bed..."
Marta does Speak(*, Bed, Grant, *)
ends
