# She closes on time, however often you ask.
play You

choose "Have you a bed..."
choose "Have you a bed..."
choose "Have you a bed..."
choose "Have you a bed..."
choose "(Drip..."
choose "(Drip..."
choose "(Drip..."
choose "Have you a bed..."
choose "Have you a bed..."
choose "Have you a bed..."
choose "Have you a bed..."
choose "Have you a bed..."
choose "Have you a bed..."
choose "Have you a bed..."
choose "Have you a bed..."
choose "Have you a bed..."
choose "Have you a bed..."
choose "Have you a bed..."
Marta does Speak(*, Street, Close, *)
ends
