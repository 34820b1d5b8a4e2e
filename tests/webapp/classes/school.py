"""A teacher and pupils, who use a server as their pages do."""

import re

LESSON = """# Ponds

```toml
title = "A pond"
seed = 7
width = 20
height = 12
[species.prey]
count = 40
```

- [ ] Play it

<details><summary>How many prey?</summary>

**40 ± 2.** Secret reasons.

</details>

<details><summary>Why?</summary>

More secret reasons.

</details>
"""


def new_lesson(author, text=LESSON):
    return author.post("/api/lessons", text.encode()).json()["address"].split("/")[-1]


def questions_on(page):
    return re.findall(r'data-key="(\w+)"', page.text)


class Teacher:
    def __init__(self, visitor, **start):
        self.visitor = visitor
        start = (
            start if start.keys() & {"world", "lesson"} else start | {"lesson": new_lesson(visitor)}
        )
        self.address = visitor.post("/api/classes", json=start).json()["address"]
        self.id = self.address.split("/")[-1]
        self.code = re.search(r'id="class-code"[^>]*>(\w+)<', visitor.get(self.address).text)[1]

    def get(self, path=""):
        return self.visitor.get(f"/api/classes/{self.id}{path}")

    def post(self, path, **body):
        self.visitor.post(f"/api/classes/{self.id}{path}", json=body).raise_for_status()

    def switch(self, switch, is_on):
        self.post("/switch", switch=switch, is_on=is_on)

    def cards(self):
        return {card["name"]: card for card in self.get().json()["pupils"]}


def try_to_join(visitor, code, name, **more):
    visitor.get("/join")
    return visitor.post("/join", {"code": code, "name": name, **more})


class Pupil:
    def __init__(self, visitor, code, name):
        self.visitor, self.page = visitor, try_to_join(visitor, code, name)
        self.page.raise_for_status()
        self.kind, self.world = self.page.url.split("/")[-2:]

    def open(self, **options):
        return self.visitor.open(f"/{self.kind}/{self.world}", **options)

    def answer(self, number, text):
        body = {"question": questions_on(self.page)[number - 1], "answer": text}
        return self.visitor.post(f"/api/worlds/{self.world}/answer", json=body).json()

    def schoolwork(self):
        return self.visitor.get(f"/api/worlds/{self.world}/schoolwork").json()
