"""Running a program that prints ID3 trees, to find the rows on which it goes wrong."""
