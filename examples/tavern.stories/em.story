# Em: the same brawl, once she has begun to pour, makes her drop that plan. A broken standard and a
# failed goal together are anger, and you sleep outside.
play You

choose "(Drip..."
choose "(Drip..."
choose "(Drip..."
choose "(Drip..."
choose "Take your time..."
Marta believes IsPursuing(Serve(Rolf)) = True
choose "I don't like your smile..."
Marta does Speak(*, *, BreakUp, *)
Marta does Speak(*, Street, Eject, *)
Marta believes IsPursuing(Serve(Rolf)) = False
Marta believes AttitudeToward(You) < 0
ends
