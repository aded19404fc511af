"""Makes a Longformer from a short encoder, as Beltagy, Peters and Cohan (2020) did."""

import torch
from transformers import AutoConfig, AutoModel, LongformerConfig, LongformerModel

from ...core.downloads import model_folder
from ...core.errors import InputError
from ..base import load_strictly

_COPIED_SETTINGS = (
    "vocab_size",
    "hidden_size",
    "num_attention_heads",
    "intermediate_size",
    "hidden_act",
    "type_vocab_size",
    "layer_norm_eps",
    "pad_token_id",
    "bos_token_id",
    "eos_token_id",
)


def longformer_config(base_model: str, layers: int, max_tokens: int = 4096) -> LongformerConfig:
    """The shape of the encoder made from the first `layers` of a RoBERTa or Longformer checkpoint."""
    base = AutoConfig.from_pretrained(model_folder(base_model))
    if base.model_type not in ("roberta", "xlm-roberta", "longformer"):
        raise InputError(f"{base_model} is a {base.model_type} model. The encoder needs RoBERTa or Longformer.")
    layers = min(layers, base.num_hidden_layers)
    reserved = base.pad_token_id + 1
    if base.model_type == "longformer":
        window, positions = base.attention_window, base.max_position_embeddings
    else:
        window, positions = base.max_position_embeddings - reserved, max_tokens + reserved
    return LongformerConfig(
        **{name: getattr(base, name) for name in _COPIED_SETTINGS},
        num_hidden_layers=layers,
        max_position_embeddings=positions,
        attention_window=[window] * layers if isinstance(window, int) else window[:layers],
    )


def suits_engine(base_model: str) -> bool:
    """A trained Longformer has weights of its own for global attention, which the engine's graph lacks."""
    return AutoConfig.from_pretrained(model_folder(base_model)).model_type != "longformer"


def build_longformer(base_model: str, config: LongformerConfig) -> LongformerModel:
    """Copy the base's weights, tile its positions, and start global attention from local."""
    base = load_strictly(AutoModel.from_pretrained, model_folder(base_model), add_pooling_layer=False)
    source = base.state_dict()
    reserved = base.config.pad_token_id + 1
    learnt = source["embeddings.position_embeddings.weight"]
    tiled = torch.arange(config.max_position_embeddings - reserved) % (len(learnt) - reserved) + reserved
    source["embeddings.position_embeddings.weight"] = torch.cat([learnt[:reserved], learnt[tiled]])
    with torch.device("meta"):
        longformer = LongformerModel(config, add_pooling_layer=False)
    weights = {
        name: source[name] if name in source else source[name.replace("_global", "")].clone()
        for name in longformer.state_dict()
    }
    longformer.load_state_dict(weights, assign=True)
    return longformer.requires_grad_(False).eval()
