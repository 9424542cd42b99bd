# She bites the lead coin, remembers it, and fears your next order.
play You

choose "A mug of ale..."
Marta does not feel Fear
choose "(Pay with the lead..."
Marta says "(She bites it..."
Marta feels Anger
choose "A mug of ale..."
Marta feels Fear
Marta says "(She keeps hold of the mug.)..."
choose "(Pay a penny.)"
choose "(Study the fire.)"
choose "About that bed..."
Marta says "Not for you..."
ends
