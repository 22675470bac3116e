//! Seeded boards: random, full, or with a chain of a given length.
