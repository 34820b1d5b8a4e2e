"""The rules of the Ocean, and the arrays that they run on."""
