"""A batch of sentences while T5 rewrites them: in the engine, or in plain transformers."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence

from hubmodels.models.engine.packing import Tokens, hiding_padding, packed, padded
from hubmodels.models.engine.sessions import Sessions

# Making room for more tokens copies all that were written, and attention reads the empty room too.
_ROOM_AHEAD = 8


class Batch(Protocol):
    def step(self, written: Tokens, fed: Tokens) -> np.ndarray:
        """Log-probabilities of the token after each one `fed`, a row each. `written` was fed earlier, and stands."""

    def keep(self, sentences: Sequence[int]) -> None:
        """Go on with these alone. Each keeps its place or takes that of a dropped one."""


Runtime = Callable[[Tokens], Batch]


class EngineBatch:
    def __init__(self, sessions: Sessions, sources: Tokens) -> None:
        self.writer = sessions["write"]
        size = padded(max(map(len, sources)))
        mask, inputs = packed(sources, size)
        self.state = {"source_bias": hiding_padding(mask)}
        distances = np.arange(size) - np.arange(size)[None, :, None]
        found = sessions["read"].run(None, inputs | self.state | {"distances": distances})
        self.state |= {f"source{index}": part for index, part in enumerate(found)}
        self.past = [part[:, :, :0] for part in found]

    def step(self, written: Tokens, fed: Tokens) -> np.ndarray:
        # A product with one row would be summed in another order.
        mask, inputs = packed(fed, max(2, *map(len, fed)))
        positions = np.array(list(map(len, written)))[:, None] + np.arange(mask.shape[1])
        self._make_room(positions[mask].max() + 1)
        _, heads, size, _ = self.past[0].shape
        slots = np.broadcast_arrays(mask.nonzero()[0][:, None], np.arange(heads), positions[mask][:, None])
        inputs |= {"slots": np.stack(slots, -1), "distances": np.arange(size) - positions[..., None]}
        binding = self.writer.io_binding()
        binding.bind_output("scores")
        for name, value in (inputs | self.state).items():
            binding.bind_cpu_input(name, value)
        for index, part in enumerate(self.past):
            binding.bind_cpu_input(f"past{index}", part)
            # In place, or each step would copy them all.
            binding.bind_output(f"next{index}", "cpu", 0, np.float32, part.shape, part.ctypes.data)
        self.writer.run_with_iobinding(binding)
        return binding.get_outputs()[0].numpy()

    def _make_room(self, tokens: int) -> None:
        size = self.past[0].shape[2]
        if tokens <= size:
            return
        for index, part in enumerate(self.past):
            self.past[index] = np.pad(part, [(0, 0), (0, 0), (0, padded(tokens + _ROOM_AHEAD) - size), (0, 0)])

    def keep(self, sentences: Sequence[int]) -> None:
        for place, sentence in enumerate(sentences):
            for part in (*self.state.values(), *self.past) if place != sentence else ():
                part[place] = part[sentence]
        self.state = {name: part[: len(sentences)] for name, part in self.state.items()}
        self.past = [part[: len(sentences)] for part in self.past]


class TorchBatch:
    """The reference, and the GPU's path. Each step reads the whole output again."""

    @torch.inference_mode()
    def __init__(self, model: Any, sources: Tokens) -> None:
        self.model = model
        self.mask = self._tensor([[1] * len(source) for source in sources])
        self.states = model.encoder(self._tensor(sources), self.mask).last_hidden_state

    @torch.inference_mode()
    def step(self, written: Tokens, fed: Tokens) -> np.ndarray:
        ids = self._tensor([[*old, *new] for old, new in zip(written, fed, strict=True)])
        is_new = self._tensor([[0] * len(old) + [1] * len(new) for old, new in zip(written, fed, strict=True)]).bool()
        options = {"encoder_hidden_states": self.states, "encoder_attention_mask": self.mask, "use_cache": False}
        rows, config = self.model.decoder(ids, **options).last_hidden_state[is_new], self.model.config
        rows = rows * config.d_model**-0.5 if config.scale_decoder_outputs else rows
        return self.model.lm_head(rows).float().log_softmax(-1).cpu().numpy()

    def keep(self, sentences: Sequence[int]) -> None:
        self.mask, self.states = self.mask[list(sentences)], self.states[list(sentences)]

    def _tensor(self, sentences: Tokens) -> torch.Tensor:
        return pad_sequence(list(map(torch.tensor, sentences)), batch_first=True).to(self.model.device)
