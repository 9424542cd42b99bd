# Bram sees the theft himself, so he knows a lie when he hears one. Paying him mends it.
play You

choose "Idle for an hour."
choose "Take a loaf from Bram's stall."
Bram feels Anger
choose "Call at Bram's stall."
Bram says "I saw you take it..."
choose "It's a lie. I never stole a crumb."
Bram believes Stole(You, Bram) = True
Bram believes EventId(Action-End, You, Lie(*), Bram) != -1
Bram believes AttitudeToward(You) < -0.4
choose "Pay Bram for the loaf, and say sorry."
Bram feels Gratitude
choose "Call at Bram's stall."
Bram says "You paid for that loaf in the end..."
