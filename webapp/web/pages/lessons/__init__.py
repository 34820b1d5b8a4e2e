"""The tour and the lessons: pages of the manual, shown beside a prepared world."""
