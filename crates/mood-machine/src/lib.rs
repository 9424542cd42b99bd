//! Moods as finite states that colour actions and senses.
