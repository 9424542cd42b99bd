# On an empty stomach, she has no patience for a joke or a question.
play You

choose "Is it always this wet..."
Marta says "(Her stomach growls.)..."
Marta feels Anger
choose "Who was the dog?"
Marta says "A dog. It got wet..."
Marta feels Fear
Marta says "(Her hand shakes on the tap.)..."
