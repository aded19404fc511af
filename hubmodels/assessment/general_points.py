"""Points such as "give an example", which name no subject. An answer shows in its wording alone."""

import re

from spacy.lang.en.stop_words import STOP_WORDS

# For each thing that a writer can be asked to do: how a task says it, and how a learner does it.
_ACTS = {
    r"examples?": r"for (?:example|instance)|such as|e\.g\b|an example|like when",
    r"opinions?|views?|think|agree|disagree": r"(?:my|our) (?:opinion|view|point of view)|for me|personally"
    r"|i (?:\w+ |don['’]t )?(?:think|believe|doubt|feel|agree|disagree|prefer)",
    r"reasons?|why|justify": r"because|reasons?|since|that['’]?s why|that is why|due to|so that",
    r"conclusions?|conclude|summary|summari[sz]e": r"conclusion|to conclude|(?:to sum|summing) up|in summary|all in all"
    r"|in short|overall",
    r"problems?|complain|complaints?|wrong": r"problems?|broken?|dirty|nois[ey]|rude|terrible|awful|horrible|worst"
    r"|disappoint\w+|dissatisf\w+|faulty|unacceptable|complain\w*|too \w+"
    r"|(?:not|\w+n['’]?t) (?:work|help|open|clean|come)\w*|was (?:closed|cold|late|bad)",
    r"advantages?|benefits?|positives?": r"advantages?|benefits?|positive|good (?:thing|point|side)|helps?|useful",
    r"disadvantages?|drawbacks?|negatives?": r"disadvantages?|drawbacks?|negative|downside|bad (?:thing|point|side|for)"
    r"|on the other hand|problems?",
    r"suggest|suggestions?|advice|advise|recommend|solutions?": r"should|ought to|suggest\w*|recommend\w*|advi[cs]e"
    r"|why (?:not|don['’]t)|(?:how|what) about|(?:we|you) could|if i were|solutions?",
    r"apologi[sz]e|apology|sorry": r"sorry|apolog\w+|forgive me",
    r"thanks?": r"thanks?|grateful",
    r"invite|invitation": r"would you like|(?:can|could|will) you come|invit\w+|come (?:to|with|and)|join (?:me|us)",
    r"want|request|action": r"i (?:would|['’]d) like|i['’]d like|i (?:want|expect|demand|hope) (?:you|an?|my|the)"
    r"|refund|money back|please|be grateful",
    r"feel|felt|feelings?": r"i (?:feel|felt)|(?:am|was|were|['’]m) (?:\w+ )?(?:happy|sad|angry|excited|afraid|scared"
    r"|nervous|surprised|worried|proud|upset|glad)",
}
_PATTERNS = [(re.compile(asked), re.compile(rf"\b(?:{done})\b", re.IGNORECASE)) for asked, done in _ACTS.items()]
_NO_SUBJECT = STOP_WORDS.union(
    """add answer argument ask clear clearly describe discuss end essay experience explain express finish friend happen
    happened idea ideas include life like list main manager mention offer personal reader real specific state support
    supporting tell topic use went write""".split()
)


def wording_for(point: str) -> re.Pattern[str] | None:
    """The words that show an answer to a general point. A point with a subject of its own has none."""
    words = re.findall(r"[^\W\d_]+", point.lower())
    acts = [(word, done) for word in words for asked, done in _PATTERNS if asked.fullmatch(word)]
    if not acts or set(words) - _NO_SUBJECT - {word for word, _ in acts}:
        return None
    return acts[0][1]  # In "give reasons for your opinion", the rest only says what for.
