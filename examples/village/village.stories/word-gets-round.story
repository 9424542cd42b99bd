# Only Ann sees the theft. Within hours Cora has heard, and can say from whom.
seed 18
play You

choose "Take a loaf from Bram's stall."
Ann believes Stole(You, Bram)
Cora believes not Stole(You, Bram)
choose "Idle for an hour."
choose "Idle for an hour."
choose "Idle for an hour."
Cora believes HeardFrom(Stole(You, Bram)) = Ann
choose "Call at Cora's stall."
Cora says "Ann told me you stole from Bram. I'll not serve you."
Cora believes AttitudeToward(You) < 0
