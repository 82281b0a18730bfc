"""Reading a tree however a program printed it. The data says which words matter."""
