# The same two lines, once she has eaten, win the best room.
play You

choose "You look famished..."
Marta believes NeedIntensity(Hunger) = 0
choose "Who was the dog?"
Marta says "Bishop..."
choose "Take your time..."
choose "Is it always this wet..."
Marta says "Ha!..."
choose "About that bed..."
narrated "You sleep like a guest..."
ends
