# She lets a polite patron run away, but not a rude one.
play You

choose Speak(Excuse, *, Insult, *)
Vellum feels Anger
Vellum says "NEWT..."
choose Speak(Jam, *, Insult, *)
Vellum believes Mood(SELF) < -2
offered "Look! Somebody is folding down a corner! [run]"
choose "Look!..."
Vellum says "No running in the library..."
ends
