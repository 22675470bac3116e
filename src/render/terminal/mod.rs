//! Chains as text for a terminal.
