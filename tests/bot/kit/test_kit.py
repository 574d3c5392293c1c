import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.kit import Post, escape
from bot.kit.canvas import drawable
from bot.kit.table import Name
from bot.kit.words import length, split, unfenced


@given(st.text("ab*_~`|<>#[]()@:-\\1.", min_size=1))
def test_escaped_text_shows_as_typed(text):
    (paragraph,) = [
        token for token in MarkdownIt().enable("strikethrough").parse(escape(text)) if token.type == "inline"
    ]
    assert [(part.type, part.content) for part in paragraph.children] == [("text", text)]


@given(st.text("ab \n🐎"), st.integers(4, 30))
def test_splitting_loses_nothing(text, limit):
    parts = split(text, limit)
    assert all(length(part) <= limit for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())


def test_a_quote_stays_whole_on_the_message_with_the_buttons():
    *_, last = Post("word " * 370, quote="R" * 1500 + "```").messages()
    assert unfenced(last.text) == "R" * 1500 + "'''" and length(last.text) <= 1900


def test_a_line_after_a_list_is_not_part_of_it():
    assert Post("- a\n  more\n- b\nAfter\n-# small").messages()[0].text == "- a\n  more\n- b\n\nAfter\n-# small"


@pytest.mark.parametrize(
    ("name", "drawn"),
    [("Round 3 ♠★÷", "Round 3 ♠★÷"), ("Zoë 🐎", "Zoë"), ("민수", "민수"), ("محمد", "handle"), ("🐎", "handle")],
)
def test_a_name_is_never_drawn_as_boxes(name, drawn):
    assert drawable(Name(text=name, fallback="handle")) == drawn
