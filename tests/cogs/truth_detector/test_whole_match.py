import re

import pytest

from engines.truth_detector.model import ITEMS

GAME = "truth-detector"


async def key_in(member, page, digits, done):
    for digit in digits:
        page = await member.press(digit, on=page)
    return await member.press(done, on=page)


async def begin(table, items=(), host=None, **options):
    """Returns the first to move, whose password is 1234, and the other, whose password is 0407."""
    await table.lobby(GAME, host=host, **options)
    ann, bob = table.seats
    assert "❌" not in await (host or table.host).slash("match options", name="priority", value="Ann, Bob")
    for member, item in items:
        await table.host.slash("host adjust", player=member, figure=item, amount=1, reason="final")
    await (host or table.host).slash("match start")
    if not items:
        await ann.dm("1234")
        await bob.slash("truth-detector password", digits="0407")
    return ann, bob


async def ask(member, question):
    return await member.press("Confirm", on=await member.submit(question))


async def test_a_match_by_buttons_and_menus_alone_with_closed_dms(table):
    await table.lobby(GAME, notebook="on")
    ann, bob = table.seats
    await table.host.slash("match options", name="priority", value="Ann, Bob")
    ann.close_dms()
    bob.close_dms()
    await table.host.press("Host: start")
    assert "**1234**" in await key_in(ann, await ann.press("Set password"), "1234", "Confirm")
    await key_in(bob, await bob.press("Set password", on=await bob.me()), ["0", "9", "Take back", *"407"], "Confirm")
    assert "not your turn" in await bob.press("Ask")

    reading = await ann.choose("The number of 0s", on=await ann.press("Ask"), menu="Ask for a number")
    assert "How many 0s are there?" in reading and "How many" not in table.posts
    await ann.press("Confirm", on=reading)
    assert "no question to answer" in await ann.press("Answer")
    page = await bob.press("Answer")
    assert "**0407**" in page
    assert "✅ Accepted." in await key_in(bob, page, "0", "Confirm")
    assert "That is a **lie**" in table.posts
    assert "3,439 possibilities" in await ann.me() and "3,439" not in await bob.me()

    page = await bob.choose("The sum of the digits", on=await bob.press("Ask"), menu="Yes or no")
    reading = await key_in(bob, await bob.choose("Greater than…", on=page), "20", "Confirm")
    assert "Is the sum of the digits greater than 20?" in reading
    await bob.press("Confirm", on=await bob.me())
    await ann.press("No", on=await ann.press("Answer"))
    [digit] = re.findall(r"Ann's password has \*\*no (\d)", table.posts.text)
    assert "That is the **truth**" in table.posts and digit not in "1234"

    page = await ann.choose("The 1st digit", on=await ann.press("Ask"), menu="Yes or no")
    reading = await ann.choose("0", "3", on=page)
    assert "Is the 1st digit one of (0, 3)?" in reading
    page = await ann.choose("The 2nd digit", on=await ann.press("Back", on=reading), menu="Yes or no")
    reading = await ann.choose("The 4th digit", on=await ann.choose("At least…", on=page))
    assert "Is the 2nd digit at least the 4th digit?" in reading
    await ann.press("Confirm", on=reading)
    await bob.press("Yes", on=await bob.press("Answer", on=await bob.me()))

    assert "✅ Accepted." in await key_in(bob, await bob.press("Guess"), "4321", "Confirm")
    assert "wrong" in table.posts
    log = await bob.press("My log")
    assert f"greater than 20? **no** (truth; penalty: **no {digit}**)" in log and "guessed **4321**" in log
    assert "How many 0s are there? **0** (lie)" in await bob.press("Ann's turns", on=log)
    assert "0407" not in table.posts and "0407" not in await ann.me() and "1234" not in await bob.me()
    await key_in(ann, await ann.press("Guess"), "0407", "Confirm")
    assert "## 🏆 Ann wins" in table.posts and "Ann's password was **1234**" in table.posts


async def test_a_match_by_typed_moves(table):
    await table.allow_typed_moves()
    ann, bob = await begin(table)
    for answer, verdict in [("5", "**impossible**"), ("two", "the **truth**"), ("no idea", "**evasive**")]:
        assert "How many 0s are there?" in await ann.dm("How many zeros?")
        await ann.say("confirm")
        assert "still your turn" in await bob.dm("hang on")
        await bob.say("no way")
        assert f"That is {verdict}" in await bob.dm(answer)
        await bob.say("guess what")
        await bob.say("guess 0000")
    assert len(set(re.findall(r"Bob's password has \*\*no (\d)", table.posts.text))) == 3
    await ann.slash("truth-detector ask", question="is it prime?")
    await ann.submit("confirm")
    await table.wait(minutes=2, seconds=1)
    assert "**Bob** ran out of time. 🚨 That is **evasive**" in table.posts
    assert (await bob.dm("log")).text.count("guessed **0000**") == 3
    await table.restart(hours=1)
    await bob.slash("truth-detector guess", digits="1234")
    assert "## 🏆 Bob wins" in table.posts and "❌" not in table.posts


async def test_a_refused_question_costs_no_turn_and_can_be_edited(table):
    ann, _ = await begin(table)
    assert "too large" in await ann.submit("ask 9^9^9")
    assert "no lie is possible" in await ann.submit("is the sum less than 37")
    refusal = await ann.submit("ask is the sum purple")
    assert "`purple`" in refusal and "It is still your turn" in refusal
    form = await ann.press("Edit", on=refusal)
    assert form.blanks[0]["value"] == "is the sum purple"
    assert "Is the sum of the digits prime?" in await ann.fill(form, "is the sum prime")


@pytest.mark.parametrize(
    ("question", "reading", "answer", "verdict"),
    [
        ("How many times the digit 0 appears in your code?", "How many 0s are there?", "twice", "the **truth**"),
        ("Do you have a 4?", "Does the password contain 4?", "No I don't", "a **lie**"),
        ("Is there a 7 in your password?", "Does the password contain 7?", "Yes I do", "the **truth**"),
        ("What do your digits add up to?", "What is the sum of the digits?", "twenty-one", "a **lie**"),
        ("exactly two 7s?", "Is the number of 7s equal to 2?", "answer none of your business", "**evasive**"),
        (
            "is the sum of digits 1 and 2 even",
            "the 1st digit + the 2nd digit even?",
            "I refuse to answer",
            "**evasive**",
        ),
    ],
)
async def test_ordinary_english_is_read_and_shown_before_it_counts(table, question, reading, answer, verdict):
    ann, bob = await begin(table, notebook="on")
    assert reading in await ann.dm(question) and reading in await ann.submit(question)
    assert reading not in table.posts
    await ann.dm("confirm")
    assert f"That is {verdict}" in await bob.dm(answer)
    assert ("Penalty: Bob's password" in table.posts) == (verdict != "a **lie**")
    assert "10,000 possibilities" not in await ann.me()


async def test_a_question_with_two_meanings_is_asked_about_even_across_a_pause_and_a_restart(table):
    ann, _ = await begin(table)
    refusal = await ann.dm("Does it have two 7s?")
    assert "Which do you mean?" in refusal and "asks:" not in table.posts
    assert refusal.choices == ["1. Is the number of 7s equal to 2?", "2. Is the number of 7s at least 2?"]
    await table.host.slash("host pause")
    assert "❌" in await ann.choose(refusal.choices[1], on=refusal)
    await table.host.slash("host resume")
    await table.restart(seconds=5)
    await ann.choose(refusal.choices[1], on=refusal)
    assert "asks: **Is the number of 7s at least 2?**" in table.posts


async def test_a_refusal_offers_the_nearest_question_and_undo_takes_it_back(table):
    await table.host.slash("setup", creators="anyone")
    ann, bob = await begin(table, host=table.ann)
    refusal = await ann.submit("are the digits truly in strictly ascending order")
    assert "`truly`" in refusal and refusal.choices[0].endswith("…")
    await ann.choose(refusal.choices[0], on=refusal)
    assert "the 3rd digit is less than the 4th digit?**" in table.posts
    await bob.dm("I refuse to answer")
    question = await ann.slash("host undo")
    await ann.press(question.buttons[0], on=question)
    assert "That is a **lie**" in await bob.dm("yes they are") and (await table.view(bob)).absent == ((), ())


async def test_a_host_rules_on_free_questions(table):
    ann, bob = await begin(table)
    form = await ann.press("Make it a free question", on=await ann.submit("is it @everyone's *birthday*?"))
    await ann.press("Confirm", on=await ann.fill(form, form.blanks[0]["value"]))
    assert r"is it \@everyone's \*birthday\*?" in table.posts
    await bob.fill(await bob.press("Type it", on=await bob.press("Answer")), "only mine")
    assert "Bob's password is **0407**" in table.host.dms and "0407" not in table.posts
    assert "Lie" not in (await ann.me()).buttons and "Only a host" in await bob.submit("rule lie")
    first = table.host.dms
    await table.host.press("Not about the password", on=first)
    assert "Ann takes the turn again" in table.posts

    await ask(ann, "free is it a year?")
    await bob.dm("no")
    assert "phase that is over" in await table.host.press("Lie", on=first)
    await table.host.press("Truth", on=await table.host.slash("host view"))
    assert "Penalty: Bob's password" in table.posts and "Turn 2: Bob" in table.prompt


async def test_a_host_who_plays_cannot_be_asked_to_rule(table):
    await table.host.slash("setup", creators="anyone")
    ann, _ = await begin(table, host=table.ann)
    assert "Free question for the host" not in (await ann.press("Ask")).buttons
    assert "needs a host who is not playing" in await ann.submit("free is it a year?")


async def test_every_item(table):
    held = [*((table.bob, item) for item in ITEMS[:4]), (table.ann, "Item Disabler")]
    ann, bob = await begin(table, held)
    await bob.press("Copy Double Turn", on=await bob.press("Aim my items"))
    await ann.dm("disable double turn")
    await ann.dm("1234")
    await bob.dm("0407")
    await bob.press("Use Starting Player")
    assert "Turn 1: Bob" in table.prompt

    await bob.press("Use Double Turn")
    again = await bob.submit("guess 1111")
    assert "Turn 2: Bob" in again and "Use Double Turn" not in again.buttons
    await bob.submit("guess 2222")
    await ask(ann, "contains 7")
    offer = await bob.submit("yes")
    assert "That is the **truth**" in table.posts
    await bob.press("Use my Exemption", on=offer)
    assert "Penalty:" not in table.posts and (await table.view(bob)).items.held == ((), ())
    await table.play_on()
    assert (await table.export())["outcome"]["items_left"] == [[], []]
