"""From a reading to the arrays that a network takes."""
