"""What Java and the two Weka versions do that shows in the output."""
