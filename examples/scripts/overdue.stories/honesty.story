# Telling the truth warms her, and asking about her book gets you a job.
play You

choose "I have no excuse..."
Vellum feels Gratitude
choose "Gooseberry..."
choose "You wrote it? Then you can tell me..."
Vellum believes SI(You) >= 60
choose "I have three crowns..."
choose "When do I start?"
Vellum says "You started four minutes ago..."
ends
