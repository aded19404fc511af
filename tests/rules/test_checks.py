import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hubmodels.rules import RULES
from hubmodels.rules.checks import certain_edits
from hubmodels.text.edits import apply_edits
from hubmodels.text.parsing import parse

MARK = re.compile(r"\[(.*?)>(.*?)\]")
WRONG = """
a-an: It is [an>a] university in [a>an] old town.
apostrophe-short-form: [Im>I'm] sure that she [doesnt>doesn't] know.
ing-after-preposition: Schools should teach us how to use phones responsibly instead of [to forbid>forbidding] them.
capital-sentence: [the>The] bus was late.
capital-i: Then [i>I] left.
capital-names: We have [french>French] on [tuesday>Tuesday].
capital-sentence: We went home. [it>It] was late.
capital-names: She speaks [korean>Korean].
word-breaks: I hurt [my self>myself] [alot>a lot].
word-breaks: We did it by [our self>ourselves].
irregular-verb: She [teached>taught] us, and we have [writed>written] it down.
spelling-endings: He [studys>studies] and is [makeing>making] progress.
irregular-plural: The [childrens>children] are here.
sound-alikes: I know [your>you're] not late, but they sold [there>their] house.
comparing: My bag is [more >]heavier.
article-singular: My aunt is [nurse>a nurse].
the-only-one: I read it on [internet>the internet].
uncountable: We need some [informations>information].
plural-after-quantity: She has two [brother>brothers].
there-is-are: There [is>are] several shops here.
agreement: She [don't>doesn't] eat meat, but they [likes>like] it.
agreement-long-subject: The colour of the walls [are>is] blue.
no-to: We should [to >]leave now.
base-form: He doesn't [likes>like] milk.
participle: We have [went>gone] there twice.
be-with-verb: She [is not agree>does not agree] with me.
verb-ing: He avoids [to eat>eating] sugar.
verb-to: They decided [sell>to sell] the car.
ing-after-preposition: She left without [pay>paying] the bill.
purpose: We came here [for>to] learn the language.
past-simple: They [have visited>visited] us three days ago.
present-perfect: She [works>has worked] here since 2015.
present-after-if: If he [will come>comes], we will start.
imagined: If we [would live>lived] there, we would swim every day.
word-preposition: It depends [of>on] the price.
no-preposition: They went [to >]home.
preposition-time: We play [in>on] Saturday.
set-phrase: He [has 12 years>is 12 years old].
set-phrase: She [did>made] a big mistake.
adverb: They drive very [slow>slowly].
double-negative: We didn't see [nobody>anybody].
missing-subject: [Is>It is] hard to wake up.
missing-be: Our teacher [>is ]very kind.
said-twice: My father [he >]works at night.
question-order: Why [you are>are you] sad?
verb-to: I would like [that you send>you to send] me a new one.
suggest: I suggest [you to>that you] go by bus. She suggested [me to>that I] wait.
preposition-phrase: My sister is in charge [for prepare>of preparing] the trip.
country-or-people: My uncle is living in [german>Germany] with his wife. I am from [Japanese>Japan].
question-order: Why [you didn't>didn't you] tell me?
adjective: We will be [pleasure>pleased] to see you. I was very [disappoint>disappointed].
adjective: We bought two [expensives>expensive] tickets.
do-support: I called him but he [not came>did not come].
base-form: The doctor says she must [resting>rest].
be-with-verb: I [am agreed>agree] that it is nice.
pronoun-form: Please give the money back to [we>us].
no-preposition: The park is near [of >]my house.
word-preposition: I wait [>for ]your answer.
comma-splice: The bus was full[, we>. We] walked to school.
apostrophe-possessive: We sat in my [brothers>brother's] car.
apostrophe-possessive: The blue one is [our's>ours].
agreement: [Do>Does] your aunt drive? My uncle and his son [has>have] a van.
agreement-long-subject: Children who [reads>read] a lot write well.
a-an: He has [a>an] eleven-year-old dog.
article-singular: We train twice [month>a month].
past-simple: When [have you finished>did you finish] school?
past-simple: We sat down. We ate. Suddenly a dog [jumps>jumped] on the table.
past-simple: She opened the door and [runs>ran] outside.
present-perfect: My parents [are living>have been living] here since 2010.
present-perfect: She [is>has been] ill since Monday.
present-after-if: I will call you as soon as the train [will arrive>arrives].
imagined: I wish I [can>could] fly.
passive: The accident [was >]happened at noon.
verb-to: They refused [paying>to pay] the bill.
verb-to: He wants [that we stay>us to stay].
ing-after-preposition: Thanks for [send>sending] me the photos.
do-support: Where [she works>does she work]?
do-support: What [means that word>does that word mean]?
question-order: Tell me where [does your sister live>your sister lives].
question-order: I wonder how old [is she>she is].
comparing: Buses are [more slow>slower] than trains, but not as dear [than>as] taxis.
sound-alikes: I am not sure [weather>whether] I want a [peace>piece] of it.
set-phrase: We [have hungry>are hungry], because we [lost>missed] the train.
confused-words: She [borrowed>lent] me her bike.
missing-be: They [>are ]proud of us.
missing-subject: [Are>There are] many parks in my town.
said-twice: Because it was late, [so >]we left.
double-negative: He [doesn't never smile>never smiles].
comma-splice: The room was cheap[, however>. However], it was cold.
uncountable: We found no [evidences>evidence] there.
apostrophe-possessive: I like [Marias>Maria's] new bag.
irregular-verb: The birds [flied>flew] away.
comparing: Chess is [difficulter>more difficult] than tennis. She is the [taller>tallest] of the three girls.
participle: Has your brother ever [drove>driven] a bus?
ed-ing-adjectives: The film was very [bored>boring].
present-after-if: If the bus [will not be>is not] late, we will catch it.
imagined: If we had known, we would not [go>have gone] there last night.
present-perfect: How long [are they>have they been] friends?
missing-subject: In our school [are>there are] no lockers.
said-twice: My cousin Anna [she >]lives in Rome. The boy who sits here [he >]is ill.
question-order: Where [I must>must I] sign?
double-negative: He never tells [nobody>anybody].
sound-alikes: We drove [threw>through] the tunnel.
there-is-are: [Is>Are] there any shops here?
agreement: Where [is>are] my keys?
word-breaks: [Now a days>Nowadays] we travel [through out>throughout] the year.
said-twice: You should [should >]rest.
sound-alikes: It has a bad [affect>effect] on us.
run-on: We bought a car[ it>. It] has five doors.
"""
RIGHT = """
The fact is, he left before I'd even started.
It is one of the memories I like the most.
She will be six next year, and is more lucky than clever.
I do not know when she will come, and I wonder what is happening.
My friend and teacher lives near the school we went to.
It is too late to do it, since it was a holiday.
It took an hour to find a European plug and a one-way ticket.
Plan A is better, and vitamin a is not the point.
We do what we can to help.
I suggest that he see a doctor. Does she like it? Let it go.
All I do is agree. If I were you, I would leave.
The hotel we booked was clean. I told my mum it was late.
If it rains, we stay at home. I tried, she said.
She is a ten year old girl with a two hour lesson.
The number of cars is rising. A number of people are waiting.
I remember last year. He put it there yesterday.
I was interested at first. It depends in part on you.
We need more older volunteers. The more later buses we have, the better.
This means that this works. They went there yesterday.
I don't know if he will come. If you would like tea, I would make some.
They make homework fun. I have 15 years of experience.
I look forward to spring. Thanks for help with the bags.
The man who said he was ill left. I met Charles last year. The class was very bored.
If I had studied, I would be a doctor now. Why is my parents' car here? She singed her hair.
They put her in charge to save money. The board suggested him to lead the team.
We live in German towns. The word comes from French. It is a pleasure to see you.
She wrote an information sheet. See www.example.com/i or (i) below.
"""


@pytest.mark.parametrize("line", WRONG.strip().splitlines())
@pytest.mark.slow
def test_a_certain_error_is_fixed_under_its_rule(line):
    rule, marked = line.split(": ", 1)
    text = MARK.sub(r"\1", marked)
    edits = certain_edits(parse(text))
    assert apply_edits(text, edits) == MARK.sub(r"\2", marked)
    assert {(edit.rule, edit.code) for edit in edits} == {(rule, RULES[rule].code)}


@pytest.mark.parametrize("text", [*RIGHT.strip().splitlines(), " ".join(rule.right for rule in RULES.values())])
def test_good_english_that_looks_like_an_error_is_left_alone(text):
    assert certain_edits(parse(text)) == []


@pytest.mark.parametrize(
    "text",
    ["I liked it when you where a child.", "Sleep is also a important, because we rest.", "He show's me wisdom."],
)
def test_an_error_whose_fix_is_another_is_left_to_the_models(text):
    assert not certain_edits(parse(text))


def test_the_writers_typography_stays():
    text = "It’s cold and we  dont\ncare."
    assert apply_edits(text, certain_edits(parse(text))) == "It’s cold and we  don’t\ncare."


WORDS = "i he it a an the to dont is am agree went buyed more older their for , . \n / ^ ’s 2 year homeworks".split(" ")


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=10).map(" ".join))
def test_edits_apply_and_keep_the_lines(text):
    assert apply_edits(text, certain_edits(parse(text))).count("\n") == text.count("\n")
