"""Lessons: Markdown with prepared worlds and questions, whether it is ours or a teacher's."""
