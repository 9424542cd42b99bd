# Needs: by the time you have paid she is hungry, and that costs you the room.
play You

choose "A mug of ale..."
Marta says "(She tilts the mug..."
choose "(Drip..."
choose "(Pay with good..."
Marta believes NeedIntensity(Hunger) = 3
Marta feels Distress
choose "Have you a bed..."
Marta does Speak(*, *, Snap, *)
