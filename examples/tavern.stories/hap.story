# Hap: a brawl comes before an order. Nothing was spoiled, so she only warns you, and then serves.
play You

choose "(Drip..."
choose "(Drip..."
choose "(Drip..."
choose "(Drip..."
choose "I don't like your smile..."
Marta does Speak(*, *, BreakUp, *)
Marta does Speak(*, *, Warn, *)
Marta feels Reproach
Marta does not feel Anger
choose "Take your time..."
Marta does Speak(*, *, Pour, *) to Rolf
