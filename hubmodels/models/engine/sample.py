"""Shows each layer its usual inputs while it is converted, so that no user's text decides them."""

SAMPLE = (
    "Last summer my friend and I goes to the sea.",
    "It was very hot, so we swam every day!",
    "Do you like it?",
    "In my opinon, goverments should to spend more money for public transport , because peoples needs it.",
    "Although the evidence is far from conclusive, researchers have argued that sleep improves memory.",
    'dear Mr Smith, i am writting about the 2 advertisment which I saw in "The Times" on 3 May',
    "He don't know where is the station and he has been waited since hours.",
    "Some students think that learning from home is more better, however they can not ask their teacher for help.",
    "First of all, if you want to succeed you have to work hard and never give up on your dreams.",
    "When I was a child there wasn't any computers in our village, and my grandmother told us storys at night.",
)
