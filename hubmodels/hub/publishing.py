"""Push the models to the Hugging Face Hub, and create the Space. A repeat uploads only what has changed."""

import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from huggingface_hub import HfApi, SpaceHardware
from huggingface_hub.errors import HfHubHTTPError
from huggingface_hub.utils import validate_repo_id

from hubmodels.core.errors import HubmodelsError, InputError
from hubmodels.core.registry import ALL_KINDS, KINDS
from hubmodels.hub.export import export_model
from hubmodels.hub.space import ZERO_GPU, write_space

_SPACE = "space"
_TARGETS = (*KINDS, _SPACE)
_PLANS = (
    f"A free personal account may host two Spaces, only on ZeroGPU (--hardware {ZERO_GPU}), once it is 30 days old "
    "and its address is verified. Anything else needs a paid plan. The models are free: --only can leave the Space out."
)
_ADVICE = {
    401: "Log in with `hf auth login`, with a token that may write.",
    402: f"It wants payment. {_PLANS}",
    403: f"Your token may not write to that namespace, or your plan does not allow this. {_PLANS}",
}


def _repo_id(namespace: str, name: str) -> str:
    return f"{namespace}/hubmodels" if name == _SPACE else f"{namespace}/hubmodels-{name.replace('_', '-')}"


def _publish(name: str, folder: Path, options: Namespace) -> None:
    repo_id, kind = _repo_id(options.namespace, name), "space" if name == _SPACE else "model"
    if name == _SPACE:
        write_space(folder, options.hardware)
    else:
        export_model(name, None, folder, repo_id)
    sizes = [path.stat().st_size for path in folder.rglob("*") if path.is_file()]
    action = "Would push" if options.dry_run else "Pushing"
    print(f"{action} the {kind} {repo_id}: {len(sizes)} files, {sum(sizes) / 1e6:,.0f} MB")
    if not options.dry_run:
        api, is_space = HfApi(), name == _SPACE
        space: dict[str, Any] = {"space_sdk": "gradio", "space_hardware": options.hardware} if is_space else {}
        api.create_repo(repo_id, repo_type=kind, private=options.private, exist_ok=True, **space)
        # Code and weights of an earlier version must not stay beside the new.
        stale = ["hubmodels/*"] if is_space else ["*.py", "*.safetensors"]
        api.upload_folder(
            repo_id=repo_id, repo_type=kind, folder_path=folder, delete_patterns=stale, commit_message="Publish"
        )


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--namespace", required=True, help="your user or organisation; log in with `hf auth login`")
    parser.add_argument("--dry-run", action="store_true", help="build everything and say what would be pushed")
    parser.add_argument(
        "--only",
        nargs="+",
        choices=[*ALL_KINDS, _SPACE],
        default=_TARGETS,
        help="careful, which is 3 GB, goes only if it is named",
    )
    parser.add_argument("--private", action="store_true", help="for repositories that do not exist yet")
    hardware = f"for a new Space; default: {ZERO_GPU}, which is ZeroGPU, the one that a free account may use"
    choices = [choice.value for choice in SpaceHardware]
    parser.add_argument("--hardware", choices=choices, default=ZERO_GPU, metavar="NAME", help=hardware)
    parser.add_argument("--out", type=Path, metavar="DIR", help="keep the built folders here")
    options = parser.parse_args(arguments)
    try:
        validate_repo_id(_repo_id(options.namespace, _SPACE))
        if options.out and (taken := [name for name in options.only if (options.out / name).exists()]):
            raise InputError(f"{options.out / taken[0]} exists already. Choose another --out.")
        for name in dict.fromkeys(options.only):
            with tempfile.TemporaryDirectory() as scratch:
                _publish(name, Path(options.out or scratch, name), options)
    except HfHubHTTPError as error:
        parser.exit(1, f"error: The Hub refused. {_ADVICE.get(error.response.status_code, '')}\n{error}\n")
    except (HubmodelsError, OSError, ValueError) as error:
        parser.exit(1, f"error: {error}\n")
