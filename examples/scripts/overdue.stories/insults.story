# She lets a polite patron run away, but not a rude one.
play You

choose "Forty-one years, and you found..."
Vellum says "NEWT..."
choose "It's the only part..."
choose "Look!..."
Vellum says "No running in the library..."
ends
