"""The tour and the lessons that come with Tidelife. They are pages of the manual."""

from functools import cache

from webapp.bundled import LESSONS
from webapp.lessons.lesson import Lesson
from webapp.lessons.reading import read_lesson

TOUR = "tour"
ORDER = ("life-rules", "predator-and-prey", "natural-selection", "writing-a-species")
SLUGS = (TOUR, *ORDER)

# What the editor begins with.
NEW_LESSON = """\
# My lesson

Say here what the lesson is about.

## A first look

```rle
#N Glider
bo$2bo$3o!
```

- [ ] Press **Step** a few times, and watch.

<details><summary>After how many generations does it have its shape again?</summary>

**4.** An answer that begins with a number in bold is checked. **4 ± 1** would allow 3 to 5.

</details>

<details><summary>No cell moves. So what does?</summary>

Any other answer is only handed in.

</details>
"""


@cache
def built_in(slug: str) -> Lesson:
    return read_lesson((LESSONS / f"{slug}.md").read_text(encoding="utf-8"))
