"""Essays written for this app. No learner wrote them."""

EXAMPLES = {
    "My weekend": (
        "Hello! My name is Mina and i am 14 years. Last weekend I go to the beach with my family. "
        "My brother like swim in the sea but I am scared. We eat many sandwich and icecream. "
        "It was very beatiful day. I want go again in sunday."
    ),
    "Phones at school": (
        "Nowadays, many student bring their phones to school. Some teachers thinks that phones should be "
        "banned becouse they distract us, but I am not agree with this opinion.\n\n"
        "Firstly, a phone is an useful tool for find informations. Last week my class used them to translate "
        "a article about climate change. Secondly, parents can contact their children if there is a emergency.\n\n"
        "On the other hand, it is true that some of my classmates spend the whole break looking at their screens "
        "and they hardly ever speak to each other. When our school tried a week without phones, we played more "
        "games together, although a few people felt anxious because they could not check their messages.\n\n"
        "In conclusion, I believe that schools should teach us how to use phones responsibly instead of "
        "to forbid them."
    ),
    "Car-free cities": (
        "Although banning cars from city centres is often dismissed as impractical, the experience of the towns "
        "that have tried it suggests otherwise. Shopkeepers who had initially feared a collapse in trade found "
        "that pedestrians, unlike drivers, tend to linger.\n\n"
        "Admittedly, such schemes can be unfair on those who depend of their vehicles, and no council should "
        "embark on one without first investing in public transport. Provided that this condition is met, however, "
        "the benefits far outweighs the inconvenience, and few residents would willingly return to the noise "
        "they once took for granted."
    ),
}

REPAIR_EXAMPLES = {
    "Spanish words": (
        "My class is interesante and the film was very bueno. On Saturday I went to the playa with my abuela. "
        "We ate arroz con pollo and a soup called sancocho."
    ),
    "French words": "I share a chambre with my frère. Our voisins have two chiens, and they are very gentils.",
    "Slips and invented words": (
        "u are not cool. Becuase my frend Ngozika was thirsty, she drank a glass of zorbelunkit and goed home."
    ),
}
