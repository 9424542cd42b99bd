# Cora has it only by hearsay, so the thief's word is enough to change her mind.
seed 40
play You

choose "Take a loaf from Bram's stall."
choose "Idle for an hour."
choose "Idle for an hour."
choose "Idle for an hour."
Cora believes Stole(You, Bram) = True
Cora believes CertaintyOf(Stole(You, Bram)) < 0.7
choose "Call at Cora's stall."
choose "It's a lie. I never stole a crumb."
Cora believes Stole(You, Bram) = False
Cora believes HeardFrom(Stole(You, Bram)) = You
choose "Call at Cora's stall."
Cora says "Good day! What will it be?"
