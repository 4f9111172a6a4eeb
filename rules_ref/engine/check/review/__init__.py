"""Review: someone vouches for what no program can prove, and is asked again if it may be false."""
