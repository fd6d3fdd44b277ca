"""A seeded monkey plays each example to its end by the browser's requests, with only what pages offer."""

import json
from contextlib import closing
from html.parser import HTMLParser
from random import Random

import pytest

import fracas
from fracas.files.encounters.loading import examples
from fracas.play.commands.base import command_of
from fracas.play.commands.reply import Reply
from fracas.play.stepping.questions import Dice
from web_staging import fetch

pytestmark = pytest.mark.slow
CLICKS_BY_HAND = 60
MOST_CLICKS = 200


class Element:
    def __init__(self, tag, attributes, parent):
        self.tag, self.attributes, self.parent, self.children = tag, dict(attributes), parent, []

    def __getitem__(self, name):
        return self.attributes[name]

    def having(self, name, value=None):
        found = [self] if name in self.attributes and value in (None, self[name]) else []
        return found + [each for child in self.children for each in child.having(name, value)]


class Page(HTMLParser):
    def __init__(self, url):
        super().__init__()
        self.root = self.open = Element("", {}, None)
        reply = fetch(url)
        assert reply.status == 200, reply.text
        self.feed(reply.text)

    def handle_starttag(self, tag, attributes):
        self.open.children.append(element := Element(tag, attributes, self.open))
        self.open = self.open if tag in ("input", "meta", "link", "br") else element

    def handle_endtag(self, tag):
        self.open = self.open.parent if self.open.tag == tag else self.open


class Monkey:
    def __init__(self, url, twin, seed):
        self.url, self.twin, self.random = url, twin, Random(seed)
        self.used = set()

    def post(self, path, body):
        reply = fetch(f"{self.url}/{path}", {"ticket": self.form["data-ticket"], **body})
        assert reply.status == 200, (body, reply.text, self.twin.question)

    def command(self, word, **values):
        self.post("command", {"word": word, "values": values})
        self.twin.do(command_of(word, values))
        self.used.add(word)

    def value_for(self, field):
        if field.tag == "select":
            return self.random.choice(field.children)["value"]
        if field["type"] == "checkbox":
            return self.random.choice(["yes", "no"])
        return str(self.random.randint(int(field["min"]), min(int(field["max"]), int(field["min"]) + 20)))

    def reply_to(self, form):
        """One of the form's buttons, with perhaps one of the options that go with it."""
        if amount := form.having("data-main"):
            return {"choices": {amount[0]["name"]: self.value_for(amount[0])}}
        if form.having("data-dice"):
            reply = {"choices": {}, "dice": ""}
        else:
            buttons = [json.loads(each["data-choose"]) for each in form.having("data-choose")]
            attacks = [each for each in buttons if len(each) > 1]
            reply = {
                "choices": self.random.choice(attacks if attacks and self.random.random() < 0.7 else buttons)
            }
        options = [
            each
            for each in form.having("data-option")
            if "data-for" not in (group := each.parent.parent).attributes
            or reply["choices"].get("action") in json.loads(group["data-for"])
        ]
        if options and self.random.random() < 0.4:
            option = self.random.choice(options)
            if (value := self.value_for(option)) != option["data-option"]:
                reply["choices"][option["name"]] = value
                self.used.add("option")
        return reply

    def answer(self):
        asked, reply = self.twin.question.key, self.reply_to(self.form)
        self.post("answer", reply)
        before = self.twin.head
        self.twin.reply(Reply(**reply))
        (entry,) = [each for each in self.twin.history() if each.parent == before]
        taken = {fact.key: fact.answer for fact in entry.facts}
        if list(reply["choices"]) == [asked.purpose]:
            assert str(taken[asked]) == reply["choices"][asked.purpose]
        elif not reply["choices"]:
            assert isinstance(taken[asked], Dice)

    def correct(self):
        latest = Page(f"{self.url}/history").root.having("data-load")[:6]
        dialog = Page(f"{self.url}/{self.random.choice(latest)['data-load']}").root
        if forms := dialog.having("class", "answer"):
            entry = int(dialog.having("data-corrects")[0]["data-corrects"])
            self.command("correct", entry=entry, reply=self.reply_to(forms[0]))

    def click(self, count):
        page, luck = Page(self.url).root, self.random.random()
        (self.form,) = page.having("id", "answer")
        buttons = {each["data-do"] for each in page.having("data-do")}
        if "accept" in buttons and (luck < 0.5 or not self.form.children):
            self.command(self.random.choice(["accept", "reject"]))
        elif not self.form.children:
            return False
        elif "accept" in buttons or not count:
            self.answer()
        elif count > CLICKS_BY_HAND and "auto" not in self.used:
            ticks = Page(f"{self.url}/tools?tool=auto").root.having("type", "checkbox")
            self.command("auto", fighters=[ticks[-1]["value"]])
        elif luck < 0.06 and len(self.twin.history()) > 2:
            self.command("undo")
        elif luck < 0.14 and len(self.twin.history()) > 2:
            self.correct()
        elif luck < 0.2:
            self.command(self.random.choice(sorted(buttons - {"undo", "redo"})))
        else:
            self.answer()
        return True


@pytest.mark.parametrize("example", examples())
def test_a_monkey_is_never_refused_and_ends_where_python_does(server, example):
    url = server.fight(example, seed=7)
    monkey = Monkey(url, fracas.LiveFight(fracas.load(example), seed=7, ask=None), example)
    assert any(not monkey.click(count) for count in range(MOST_CLICKS)), "the fight goes round in circles"
    with closing(fracas.Saves(server.folder)) as saves:
        played = saves.open(url.rpartition("/")[2])
        assert played.question is None
        assert [line.text for line in played.log()] == [line.text for line in monkey.twin.log()]
        assert played.conditions() == monkey.twin.conditions()
