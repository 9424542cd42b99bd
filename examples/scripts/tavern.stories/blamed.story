# In a good mood she takes the same coin unseen, and later blames the man who has cheated her before.
play You

choose "You look famished..."
choose "A mug of ale..."
choose "(Pay with the lead..."
Marta says "(Humming..."
choose "(Study the fire.)"
choose "About that bed..."
Marta says "You. It's always you."
choose "(Say nothing.)"
Marta says "Sixpence, thank you..."
ends
