"""A model's card, as it reads on the Hub."""

import re
from pathlib import Path

from hubmodels.core.downloads import BUNDLED
from hubmodels.core.registry import ALL_KINDS

# A wheel holds the cards inside the package; a checkout has them beside it.
_PACKAGE = BUNDLED.parent
CARDS = _PACKAGE / "model_cards" if (_PACKAGE / "model_cards").is_dir() else _PACKAGE.parent / "model_cards"
_LICENCE_LINK = "../hubmodels/weights/LICENSE.md"
_WITHOUT_THE_PACKAGE = """
## Without hubmodels

This repository stands alone: the model needs only torch and transformers, and takes tensors. Raw text goes through
the processor or the pipeline, which need the `hubmodels` package. Its manual has the full results.

```python
from transformers import AutoModel

model = AutoModel.from_pretrained("{address}", trust_remote_code=True)
```
"""
_RETRAINED = """---
library_name: transformers
tags: [hubmodels]
---

# {name}

A model of hubmodels' `{name}` kind, for the `{task}` pipeline. It is not the bundled checkpoint, so that one's
results and licence do not describe it. Before sharing it, say here what it learnt from, and how well and how fairly
it does.
"""


def write_card(name: str, folder: Path, address: str, *, is_bundled: bool) -> None:
    """`address` is where the card's snippets will find the model."""
    card = _RETRAINED.format(name=name, task=ALL_KINDS[name].task)
    if is_bundled:
        card = (CARDS / f"{name}.md").read_text("utf-8").replace(_LICENCE_LINK, "LICENSE.md")
        card = card.replace(f'"hubmodels/weights/{name}"', f'"{address}"')
        card = re.sub(r"\[([^\[\]]*)\]\((?!http|LICENSE)[^()]*\)", r"\1", card)  # The manual is not on the Hub.
        (folder / "LICENSE.md").write_bytes((BUNDLED / "LICENSE.md").read_bytes())
    (folder / "README.md").write_text(card + _WITHOUT_THE_PACKAGE.format(address=address), "utf-8")
