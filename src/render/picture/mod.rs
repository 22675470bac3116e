//! Chains as SVG, PNG and GIF.
