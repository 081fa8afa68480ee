"""Turn a model's safetensors files into CTranslate2's int8 format, with numpy alone."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import common_spec, transformer_spec
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

Weights = dict[str, NDArray[Any]]
Spec = Any  # CTranslate2's specs are untyped bags of attributes.

HEADS = ("pooler.", "classifier.", "qa_outputs.")


def convert(source: Path, target: Path) -> None:
    """Write the model in the folder `source`, with its tokenizer, to the empty folder `target`."""
    config = json.loads((source / "config.json").read_text())
    prefix = config["model_type"] + "."
    weights = {name.removeprefix(prefix): value for name, value in load_file(source / "model.safetensors").items()}
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    # Embedding tables are often padded past the tokenizer's last id.
    vocabulary = [tokenizer.id_to_token(i) or f"<unused_{i}>" for i in range(config["vocab_size"])]

    spec = (_t5 if config["model_type"] == "t5" else _bert)(config, weights, vocabulary)
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
    head: dict[str, Any] = {name: value for name, value in weights.items() if name.startswith(HEADS)}
    np.savez(target / "head.npz", **head)


def _linear(spec: Spec, weights: Weights, *names: str) -> None:
    """Fill a linear layer; several names are fused into one matrix."""
    spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
    if f"{names[0]}.bias" in weights:
        spec.bias = np.concatenate([weights[f"{name}.bias"] for name in names])


def _norm(spec: Spec, weights: Weights, name: str) -> None:
    spec.gamma = weights[f"{name}.weight"]
    if f"{name}.bias" in weights:
        spec.beta = weights[f"{name}.bias"]


def _bert(config: dict[str, Any], weights: Weights, vocabulary: list[str]) -> Spec:
    encoder = transformer_spec.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=common_spec.EmbeddingsMerge.ADD,
    )
    # RoBERTa numbers its positions from just past the padding id.
    first_position = config["pad_token_id"] + 1 if config["model_type"] == "roberta" else 0
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    encoder.embeddings[1].weight = weights["embeddings.token_type_embeddings.weight"]
    encoder.position_encodings.encodings = weights["embeddings.position_embeddings.weight"][first_position:]
    _norm(encoder.layernorm_embedding, weights, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        name = f"encoder.layer.{number}"
        attention = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        _linear(layer.self_attention.linear[0], weights, *attention)
        _linear(layer.self_attention.linear[1], weights, f"{name}.attention.output.dense")
        _norm(layer.self_attention.layer_norm, weights, f"{name}.attention.output.LayerNorm")
        _linear(layer.ffn.linear_0, weights, f"{name}.intermediate.dense")
        _linear(layer.ffn.linear_1, weights, f"{name}.output.dense")
        _norm(layer.ffn.layer_norm, weights, f"{name}.output.LayerNorm")

    spec = transformer_spec.TransformerEncoderModelSpec(encoder)
    spec.register_vocabulary(vocabulary)
    spec.config.unk_token = "<unk>" if "<unk>" in vocabulary else "[UNK]"
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    return spec


def _t5(config: dict[str, Any], weights: Weights, vocabulary: list[str]) -> Spec:
    spec = transformer_spec.TransformerSpec.from_config(
        (config["num_layers"], config["num_decoder_layers"]),
        config["num_heads"],
        pre_norm=True,
        activation=common_spec.Activation.GELUTanh,
        ffn_glu=True,
        relative_attention_bias=True,
        rms_norm=True,
    )
    spec.encoder.embeddings[0].weight = spec.decoder.embeddings.weight = weights["shared.weight"]
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.scale_embeddings = False
        _norm(stack.layer_norm, weights, f"{side}.final_layer_norm")
        # Only the first block stores the position bias; every block uses it.
        bias = weights[f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"]
        for number, layer in enumerate(stack.layer):
            layer.self_attention.relative_attention_bias = bias
            layer.self_attention.relative_attention_max_distance = np.int32(config["relative_attention_max_distance"])
            _t5_block(layer, weights, f"{side}.block.{number}.layer", decoder=side == "decoder")
    _linear(spec.decoder.projection, weights, "lm_head")

    spec.register_source_vocabulary(vocabulary)
    spec.register_target_vocabulary(vocabulary)
    spec.config.bos_token = spec.config.decoder_start_token = "<pad>"
    return spec


def _t5_block(layer: Spec, weights: Weights, name: str, *, decoder: bool) -> None:
    own = f"{name}.0.SelfAttention"
    layer.self_attention.queries_scale = 1.0
    _linear(layer.self_attention.linear[0], weights, f"{own}.q", f"{own}.k", f"{own}.v")
    _linear(layer.self_attention.linear[1], weights, f"{own}.o")
    _norm(layer.self_attention.layer_norm, weights, f"{name}.0.layer_norm")
    if decoder:
        cross = f"{name}.1.EncDecAttention"
        layer.attention.queries_scale = 1.0
        _linear(layer.attention.linear[0], weights, f"{cross}.q")
        _linear(layer.attention.linear[1], weights, f"{cross}.k", f"{cross}.v")
        _linear(layer.attention.linear[2], weights, f"{cross}.o")
        _norm(layer.attention.layer_norm, weights, f"{name}.1.layer_norm")
    dense = f"{name}.{2 if decoder else 1}"
    _linear(layer.ffn.linear_0, weights, f"{dense}.DenseReluDense.wi_0")
    _linear(layer.ffn.linear_0_noact, weights, f"{dense}.DenseReluDense.wi_1")
    _linear(layer.ffn.linear_1, weights, f"{dense}.DenseReluDense.wo")
    _norm(layer.ffn.layer_norm, weights, f"{dense}.layer_norm")
