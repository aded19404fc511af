import json
import re
import shutil
import zipfile
from dataclasses import replace

import lxml.html
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from hubmodels.assessment.records import Assessment, Comment, Level, Score
from hubmodels.classroom.handback.finishing import finished
from hubmodels.core.downloads import BUNDLED
from hubmodels.core.errors import InputError
from hubmodels.core.scales import OUTPUTS, TRAIT_SCALES
from hubmodels.documents import Submissions, read_text
from hubmodels.reports import options as read
from hubmodels.reports.class_files import Marking
from hubmodels.reports.feedback import feedback_text
from hubmodels.reports.focus import focus_on
from hubmodels.reports.options import STYLES, SheetOptions
from hubmodels.reports.pieces import pieces_of
from hubmodels.reports.practice import BANK, Exercise
from hubmodels.reports.sheet import sheet_html, sheets_page
from hubmodels.reports.teaching import _ADVICE
from hubmodels.rules import CODES, RULES, title_of
from hubmodels.text.edits import Edit, Flag
from hubmodels.text.lexicon import american
from hubmodels.text.parsing import parse
from tests.reports.essays import PADDING, essay

WORD = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}
MARKED = (
    "My brother [like|likes|agreement] music. He [play|plays|agreement] in [|a |article-singular]band. "
    "[i|I|capital-i] have two [guitar|guitars|plural-after-quantity]. We are [well known|well-known|hyphen] now."
)
SCORES = dict.fromkeys(TRAIT_SCALES, Score(3, 2.5, 3.5))


def sheet(record, earlier=None, **choices):
    marking = Marking(Submissions(), OUTPUTS, TRAIT_SCALES, options=SheetOptions(**choices))
    return marking.sheet(finished(marking, record, earlier))


def tree(record, **choices):
    return lxml.html.fromstring(sheet(record, **choices))


def shown(record, **choices):
    return [mark.replacement.strip() for mark in focus_on(record, SheetOptions(**choices)).marks]


def test_three_rules_by_default_and_the_sheet_says_so():
    record = essay(MARKED)
    assert shown(record) == ["likes", "plays", "a", "guitars"]
    assert "Only some mistakes are marked." in sheet(record)
    assert len(tree(record).find_class("hm-topic")) == 3


def test_a_rule_far_above_the_students_level_waits():
    text = "We are [well known|well-known|hyphen], [well paid|well-paid|hyphen] and [i|I|capital-i] sing."
    text += " It is a [part time|part-time|hyphen] job."
    assert [shown(essay(text, level), max_marks=1) for level in ("A1", "B2")] == [["I"], ["well-known"]]


def test_focus_and_cap():
    record = essay(MARKED)
    assert shown(record, focus=("Art", "capital-i")) == ["a", "I"]
    assert len(shown(record, focus=("all",))) == 6
    assert shown(record, focus=("Agr", "Cap"), max_marks=2) == ["likes", "I"]
    assert shown(record, max_marks=0) == shown(record, focus=("WO",)) == []
    assert "found no mistakes" not in sheet(record, focus=("WO",))


def test_no_marks_is_never_called_no_errors():
    assert "We found no mistakes, but there may still be some." in sheet(essay("My brother likes music."))


@pytest.mark.parametrize(
    ("style", "codes", "gives_answers"),
    [
        ("corrected", ["SV", "SV", "Art", "Num"], True),
        ("coded", ["SV", "SV", "Art", "Num"], False),
        ("underlined", [], False),
    ],
)
def test_styles_and_renamed_codes(style, codes, gives_answers):
    page = tree(essay(MARKED), style=style, code_names={"Agr": "SV"})
    assert page.xpath("//ruby/rt/text()") == codes
    assert sorted(page.xpath("//p[@class='hm-codes']//b/text()")) == sorted(set(codes))
    assert ("guitars" in lxml.html.tostring(page, encoding=str)) == gives_answers
    assert page.xpath("//mark/text()") == ([] if gives_answers else ["like", "play", "^", "guitar"])


def test_the_level_shows_its_doubt_and_can_be_left_off():
    record = replace(essay(MARKED + PADDING), cefr=Level("B1", {"A2": 0.1, "B1": 0.47, "B2": 0.43}), scores=SCORES)
    assert "Level: <b>B1/B2</b>" in sheet(record)
    assert "Level: <b>B1</b>" in sheet(replace(record, overruled=["cefr"]))
    assert not re.search("B1|IELTS|/ 5", sheet(record, shows_level=False, shows_scores=False, shows_exams=True))
    assert "IELTS" not in sheet(record)
    converted = sheet(record, shows_exams=True)
    assert all(words in converted for words in ("B1 = IELTS 4.0–5.0", "140–159", "not an exam result", "ielts.org"))


def test_it_ends_with_one_step_and_practice_on_its_rules():
    page = tree(essay(MARKED), focus=("agreement",))
    assert page.xpath("//h2/text()")[-2:] == ["Your next step", "Practice"]
    questions = [item.text_content() for item in page.xpath("//ol[@class='hm-practice']/li")]
    assert len(questions) == 3
    assert set(questions) <= {item.question for item in BANK["agreement"].exercises(is_beginner=False)[:4]}


def test_praise_quotes_a_checked_structure_and_never_a_marked_or_commented_one():
    def praised(record):
        return tree(record).xpath("//section[h2='Good work']//li/text()")

    record = essay("It is important to sleep well, and me thinks so too.")
    (praise,) = praised(record)
    assert praise.endswith("“It is important to sleep”.")
    assert praised(replace(record, comments=[Comment(6, 15, "Find a better word.")])) == []
    broken = essay("It is important to [sleeping|sleep|base-form] well.")
    assert praised(broken) == ["Good spelling of a long word: “important”."]


def test_every_rule_has_practice():
    assert BANK.keys() == RULES.keys()
    for material in BANK.values():
        exercises = material.exercises(is_beginner=True)
        assert len({exercise.answer for exercise in exercises if exercise.question != exercise.answer}) == 8
        assert [e.answer for e in exercises] == [re.sub(r"\[.*\||]", "", e) for e in (*material.easy, *material.harder)]


def test_a_second_draft_leads_with_what_was_fixed():
    page = tree(essay(MARKED.replace("[like|likes|agreement]", "likes")), earlier=essay(MARKED))
    assert page.xpath("//h2/text()")[0] == "You fixed 1 mistake from your last text."
    assert page.xpath("//div[@class='hm-fixed']//li")[0].text_content() == "✓ My brother like likes music."


def test_a_teachers_words_reach_every_file_whatever_the_focus(tmp_path, write):
    record = essay(MARKED)
    own = Edit(3, 10, "cousin", explanation="You told me he is a cousin.", by_teacher=True)
    comment, ending = Comment(6, 30, "Which <kind>?"), "Well done.\nSee me."
    record = replace(record, edits=[own, *record.edits], comments=[comment], end_comment=ending)
    options = SheetOptions(focus=("Cap",), max_marks=0)
    write([record], tmp_path, options=options)
    with zipfile.ZipFile(tmp_path / "students/Ana.docx") as package:
        body, comments = (etree.fromstring(package.read(f"word/{part}.xml")) for part in ("document", "comments"))
    in_word = " ".join(comments.xpath("//w:comment[@w:author='Teacher']//w:t/text()", namespaces=WORD))
    page = lxml.html.parse(tmp_path / "students/Ana.html").getroot().text_content()
    for text in (in_word, page, feedback_text(record, options)):
        assert all(words in text for words in (own.explanation, comment.text, "Well done.", "See me."))
    assert body.xpath("//w:ins[@w:author='Teacher']//w:t/text()", namespaces=WORD) == ["cousin"]
    assert read_text(tmp_path / "students/Ana.docx") == record.corrected.replace("brother", "cousin")
    saved = Assessment.from_dict(json.loads((tmp_path / "results.jsonl").read_bytes()))
    assert saved == record


def test_a_second_drafts_counts_agree_with_what_it_lists_and_marks():
    wrong = "My [dog|dogs|plural] {0} here. She [like|likes|agreement] {0}. "
    words = ["run", "walk", "swim", "sit", "eat", "sleep", "play", "hunt"]
    first = "".join(map(wrong.format, words))
    page = tree(essay(first.replace("[dog|dogs|plural]", "dogs")), earlier=essay(first), max_marks=3)
    (box,) = page.find_class("hm-fixed")
    fixed, remaining = ([item.text_content() for item in found] for found in box.xpath("ul"))
    assert box.xpath("h2/text()") == ["You fixed 8 mistakes from your last text."]
    assert (len(fixed), fixed[-1]) == (6, "… and 3 more")
    assert " ".join(box.xpath("p")[0].text_content().split()) == "Still to fix: 8. On this page, 3 of them are marked."
    assert len(remaining) == len(page.xpath("//ruby")) == 3


def test_a_second_draft_shows_what_remains_and_counts_a_correction_once(tmp_path, write):
    text = MARKED + " I would like [that ||verb-to|1]you [|to |Miss|1]come."
    second = essay(text.replace("[like|likes|agreement]", "likes"))
    second = finished(Marking(Submissions(), OUTPUTS, {}), second, essay(text))
    write([second], tmp_path)
    page = lxml.html.parse(tmp_path / "sheets.html").getroot()
    assert page.xpath("//div[@class='hm-fixed']/p")[0].text_content().strip() == "Still to fix: 6."
    assert sum(int(heading.split()[2]) for heading in page.xpath("//h3/span/text()")) == 6
    assert lxml.html.parse(tmp_path / "class-report.html").xpath("//td/text()")[:6] == ["Ana", "1", "6", "0", "0", "0"]


def test_no_focus_or_cap_splits_edits_that_need_each_other():
    record = essay("I would like [that ||verb-to|1]you [|to |Miss|1]give it [a|an|a-an] hour.")
    for choices in ({"max_marks": 1}, {"focus": ("verb-to",)}, {"focus": ("VF",), "max_marks": 1}):
        assert shown(record, **choices) == ["", "to"]
    assert shown(record, focus=("Art",)) == ["an"]
    page = tree(record, style="coded", focus=("VF",))
    assert page.xpath("//rt/text()") == ["VF", "VF"]
    assert "Fix the 1 marked place." in page.text_content()


def test_a_sentence_that_is_not_right_as_printed_says_so():
    record = essay("She [like|likes|agreement] it. He [play|plays|agreement] in [|a |article-singular]band. It is fun.")
    record.sentences[2] = replace(record.sentences[2], state="unfinished")

    def starred(**choices):
        (text,) = tree(record, **choices).find_class("hm-essay")
        return re.findall(r"(\w+)\.\*", text.text_content())

    assert starred() == ["fun"]
    assert starred(focus=("Agr",)) == ["band", "fun"]
    assert "A sentence with * may need more work." in sheet(record)
    assert "*" not in sheet(essay("She [like|likes|agreement] it."))


def test_a_caret_never_means_remove():
    page = tree(essay("I like dogs[ ||spaces], and [|a |article-singular]cat."), style="coded")
    assert page.xpath("//mark/text()") == ["␣", "^"]
    assert "^" not in sheet(essay("I like dogs[ ||spaces], a lot."), style="coded")


@pytest.mark.parametrize("focus", [(), ("all",)])
def test_a_beginners_corrected_sheet_has_no_mark_without_an_answer(focus):
    text = "She [like|likes|agreement] [musics|?|uncountable][, will|?|WW] you come?"
    assert [len(tree(essay(text, level), focus=focus).xpath("//mark")) > 0 for level in ("A2", "B1")] == [False, True]
    assert "Check “, will”" not in sheet(essay(text), focus=focus)


@pytest.mark.parametrize("focus", [(), ("all",), ("Prep", "Art")])
def test_each_coded_mark_has_its_rule_on_the_sheet(focus):
    record = essay(MARKED + " We talk [of|about|Prep] it.")
    page = tree(record, style="coded", focus=focus)
    said = " ".join(topic.text_content() for topic in page.find_class("hm-topic"))
    marks = focus_on(record, SheetOptions(style="coded", focus=focus)).marks
    veiled = {rule: material.veiled_title for rule, material in BANK.items()}
    assert all((veiled.get(mark.rule) or title_of(mark)) in said for mark in marks)
    assert any(mark.rule is None for mark in marks) == bool(focus) == (_ADVICE["Prep"] in said)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("I [am ||be-with-verb]agree with it.", "agree"),
        ("We need [informations|information|uncountable].", "information"),
        ("I [buyed|bought|irregular-verb] it.", "bought"),
        ("It depends [of|on|word-preposition] him.", "depend"),
        ("We [was|were|agreement] happy.", "were"),
        ("I [have|am|set-phrase] fifteen years old.", "years old"),
        ("I saw it [in|on|preposition-phrase] the internet.", "on the internet"),
        ("The [childs|children|irregular-plural] play.", "children"),
    ],
)
@pytest.mark.parametrize("level", ["A1", "B2"])
def test_a_coded_sheet_prints_none_of_its_answers(text, answer, level):
    record = essay(text, level)
    page = tree(record, style="coded")
    page.find_class("hm-essay")[0].drop_tree()
    assert answer not in page.text_content().lower()
    assert len(page.xpath("//*[@class='hm-example' or @class='hm-practice']")) == 2
    assert answer not in feedback_text(record, SheetOptions(style="coded")).split("”")[1].lower()


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_a_student_who_wrote_one_of_our_own_sentences_is_not_shown_it(rule):
    for own in [Exercise.between(rule.wrong, rule.right), *BANK[rule.id].exercises(is_beginner=True)]:
        record = essay(f"{own.before}[{own.wrong}|{own.right}|{rule.id}]{own.after}")
        page = lxml.html.fromstring(sheet_html(record, "", {}, SheetOptions(style="coded"), is_corrected=True))
        assert own.answer not in " ".join(page.xpath("//section//text()"))


@pytest.mark.parametrize(
    ("text", "answer"),
    [("Then [i|I|capital-i] went home.", r"\bI\b"), ("Tomorrow it [rains|will rain|future].", r"(?i)\bwill\b")],
)
def test_a_rule_whose_name_is_the_answer_is_taught_by_a_hint(text, answer):
    def taught(style):
        page = tree(essay(text), style=style)
        return " ".join(part.text_content() for name in ("hm-topic", "hm-next") for part in page.find_class(name))

    assert re.search(answer, taught("corrected"))
    assert not re.search(answer, taught("coded"))


def test_a_note_on_the_whole_text_waits_if_it_would_spell_an_answer():
    record = essay("I have a dog. We walk home. He likes it. They play here. She is ten [becouse|because|spelling].")
    assert "“because”" in tree(record).xpath("string(//section[h2='Your whole text'])")
    assert "because" not in sheet(record, style="coded")


def test_the_next_step_follows_the_worst_weakness_even_under_several_rules():
    articles = "I saw [|a |article-singular]dog, [a|an|a-an] owl and [|the |the-only-one]moon. "
    articles += "At [|the |the-known]end I saw [|a |Art]cat."
    record = essay(articles + " It was [nise|nice|spelling]." * 6 + PADDING)
    (step,) = tree(record).find_class("hm-next")
    assert any(rule.title in step.text for rule in RULES.values() if rule.code == "Art")
    assert not re.search(r"\d marks?\b", sheet(record))


@pytest.mark.parametrize(("commas", "rule"), [(2, "agreement"), (5, "comma-after-opening")])
def test_a_habit_is_the_next_step_before_a_single_slip(commas, rule):
    record = essay("He [go|goes|agreement] home." + " However[|,|comma-after-opening] we stay." * commas + PADDING)
    (step,) = tree(record).find_class("hm-next")
    assert RULES[rule].title in step.text


def test_a_rule_is_shown_by_an_example_with_words_enough_around_it():
    crowded = "My [frend|friend|spelling] [like|likes|agreement] [musik|music|spelling]."
    page = tree(essay(f"{crowded} She [play|plays|agreement] the drums."))
    assert page.find_class("hm-example")[0].xpath("ins/text()") == ["plays"]


def test_the_sign_for_a_space_is_explained_where_it_is_drawn():
    assert "␣ shows a space." in sheet(essay("I like dogs[ ||spaces], a lot."))
    assert "␣" not in sheet(essay("He [go|goes|agreement] home."))


def test_a_very_short_text_has_no_level_or_score_and_is_told_to_write_more():
    page = sheet(replace(essay("Hello world"), scores=SCORES), shows_exams=True)
    assert not re.search("B1|IELTS|/ 5", page)
    assert "Write a longer text." in page


SPANS = st.lists(st.tuples(st.integers(0, 12), st.integers(0, 12)).map(sorted), max_size=5).map(sorted)


@given(SPANS, SPANS)
def test_pieces_keep_the_text_and_close_every_comment(marks, comments):
    text = "Hello there."
    pieces = pieces_of(text, [Flag(*span, "", "") for span in marks], [Comment(*span, "") for span in comments])
    assert "".join(text[piece.start : piece.end] for piece in pieces) == text
    for number in range(len(comments)):
        (first,) = (index for index, piece in enumerate(pieces) if number in piece.opens)
        (last,) = (index for index, piece in enumerate(pieces) if number in piece.closes)
        assert first <= last


# What every course book calls these things, and the names in an exam conversion.
TERMS = set(
    """adjective adverb agreement apostrophe comma continuous hyphen irregular negative participle passive preposition
    pronoun tense vowel conversion ielts cambridge""".split()
)


@pytest.mark.slow
def test_the_sheets_own_words_are_a2_on_the_cefr_j_list():
    short = "I have a dog. I walk home. I like it. I play here. He is ten. "
    texts = [
        MARKED,
        short,
        short * 20,
        short.replace(" I", "\nI") * 2,
        "a " * 300 + "\nbecause " * 9,
        "The kids don't.",
    ]
    earlier = essay(MARKED + " He [go|goes|agreement] home.")
    tasks = [{"is_formal": True, "most_words": 5}, {"fewest_words": 900, "shows_exams": True}, {"most_words": 900}]
    lines = {*CODES.values(), *_ADVICE.values(), *(material.hint for material in BANK.values())}
    lines |= {item.answer for material in BANK.values() for item in material.exercises(is_beginner=True)[:4]}
    for text, style, task in ((text, style, task) for text in texts for style in STYLES for task in tasks):
        page = tree(replace(essay(text + " He goes home.", "A2"), scores=SCORES), earlier=earlier, style=style, **task)
        for own in page.xpath("//*[@class='hm-essay' or @class='hm-example' or @class='hm-code'] | //h1"):
            own.drop_tree()
        lines |= set(page.itertext())
    levels = json.loads((BUNDLED / "vocabulary/word_lists.json").read_bytes())["levels"]
    tokens = [token for token in parse("\n\n".join(sorted(lines))).doc if token.is_alpha and len(token) > 3]
    forms = [
        {t.lower_, american(t.lemma_), re.sub("(ing|ed|ly|s)$", "", t.lower_)} for t in tokens if t.pos_ != "PROPN"
    ]
    hard = {min(own) for own in forms if TERMS.isdisjoint(own) and {"A1", "A2"}.isdisjoint(map(levels.get, own))}
    assert " ".join(sorted(hard)) == ""


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not on PATH")
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_class_prints_on_one_piece_of_paper_for_each_essay_of_400_words(paper):
    from playwright.sync_api import sync_playwright

    sentences = f"{MARKED} The neighbours complained about our rehearsals, because everything happened upstairs. "
    earlier = essay(f"{sentences * 15}".replace("music", "[musik|music|spelling]"))
    ending = "This is much clearer than your first try, and I enjoyed it. Next time, plan the paragraphs first."
    task = {"shows_exams": True, "is_formal": True, "most_words": 300, "earlier": earlier}
    sheets = [sheet(essay("My brother likes music."))]
    for text in (sentences * 15, f"{sentences}\n\n" * 15, (sentences * 15).replace("now. ", "now.\n")):
        record = replace(essay(text), scores=SCORES, end_comment=ending)
        assert 400 <= len(record.text.split()) < 420
        sheets += [sheet(record, style=style, **task) for style in STYLES]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(sheets_page("Class", sheets).decode())
        sides = [side.get_textpage().get_text_range() for side in pypdfium2.PdfDocument(page.pdf(format=paper))]
    assert [side.startswith("Ana") for side in sides] == [True, False] * len(sheets)


def test_choices_are_read_as_teachers_type_them():
    names = read.read_code_names(" art = A; SP=sp ,")
    assert names == {"Art": "A", "Sp": "sp"}
    assert read.read_focus("a, t;RUN-ON,T", names) == ("Art", "T", "run-on")
    limits = [read.read_word_limit(typed) for typed in ("140-190", "140 – 190", "140 to 190", "250-", "190", "")]
    assert limits == [(140, 190)] * 3 + [(250, None), (None, 190), (None, None)]
    assert read.read_points("1. Say when; and why\r\n\r\n- Ask") == ("Say when; and why", "Ask")
    assert read.read_points("Say when; Ask") == ("Say when", "Ask")
    options = SheetOptions(focus=("Art",), code_names=names, points=("Ask",))
    assert SheetOptions.from_dict(json.loads(json.dumps(options.to_dict()))) == options


@pytest.mark.parametrize(
    ("reader", "typed"),
    [
        (lambda typed: read.read_focus(typed, {}), "Articles"),
        (read.read_code_names, "Art"),
        (read.read_code_names, "Verb=V"),
        (read.read_max_marks, "-1"),
        (read.read_word_limit, "190-140"),
        (read.read_word_limit, "lots"),
    ],
)
def test_a_bad_choice_is_named(reader, typed):
    with pytest.raises(InputError, match=typed):
        reader(typed)


def test_an_unsure_flag_is_not_counted_and_is_on_a_sheet_only_with_everything():
    flags = [Flag(at, at + 2, "R:OTHER", "Check it.", code="WW", confidence=sure) for at, sure in ((0, 0.3), (3, 0.8))]
    record = Assessment("ana", "We go on.", flags=flags)
    assert record.errors == focus_on(record, SheetOptions(focus=("WW",))).marks == flags[1:]
    assert focus_on(record, SheetOptions(focus=(read.EVERYTHING,))).marks == flags
