"""The pages of lessons: opening and printing one, answering it, and writing your own."""
