# She passes over the windfall, because she thinks three moves ahead.
turns 3

Ann does Fetch to Ladder
Ann does Climb to Ladder
Ann believes Apples(Ann) = 10
