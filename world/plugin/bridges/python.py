"""Loads a Python plugin, calls it and serialises what it returns. It judges nothing.

docs/plugin-bridge.md describes the protocol. Only the standard library may be imported here.
"""

from __future__ import annotations

import base64
import dataclasses
import datetime
import faulthandler
import importlib
import importlib.util
import json
import os
import signal
import sys
import traceback
from collections.abc import Callable, Mapping
from functools import reduce
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

CHANNEL = 3
GROUPS = [f"fluid_build.{name}" for name in ("providers", "custom_scaffolds", "validators", "catalog_adapters")]
RESULT_FIELDS = ("plugin", "role", "applied", "failed", "duration_sec", "timestamp", "results", "artifacts", "warnings")
DECODERS: dict[str, Callable[[Any], object]] = {
    "int": int,
    "float": float,
    "date": datetime.date.fromisoformat,
    "datetime": datetime.datetime.fromisoformat,
    "bytes": base64.b64decode,
    "set": set,
    "pairs": dict,
    "path": Path,
}

exit_at_once = os._exit


class TargetError(Exception):
    """The target names no class."""


def decode(fields: dict[str, Any]) -> object:
    return DECODERS[fields["$as"]](fields["value"]) if "$as" in fields else fields


def foreign(what: str) -> object:
    return {"$as": "foreign", "value": what}


def type_of(value: object) -> object:
    return foreign(f"a value of type {type(value).__name__}")


def encode(value: object) -> object:
    """A copy in plain JSON, with a marker in place of whatever JSON cannot hold."""
    try:
        return json.loads(json.dumps(value, default=type_of), parse_constant=foreign)
    except (TypeError, ValueError, RecursionError) as error:
        return foreign(f"a value that cannot be serialised ({error})")


def as_dict(value: Any) -> object:
    return value.to_dict() if hasattr(value, "to_dict") else value


def encode_plan(plan: object) -> object:
    return [encode(as_dict(action)) for action in plan] if isinstance(plan, list) else type_of(plan)


def attributes(value: object, names: tuple[str, ...]) -> object:
    found = {name: encode(getattr(value, name)) for name in names if hasattr(value, name)}
    return found or type_of(value)


def is_from_sdk(definition: object) -> bool:
    return str(getattr(definition, "__module__", "")).partition(".")[0] == "fluid_sdk"


def import_file(file: Path) -> ModuleType:
    root = next(folder for folder in file.parents if not (folder / "__init__.py").exists())
    sys.path.insert(0, str(root))
    if root != file.parent:
        sys.path.append(str(file.parent))
        return importlib.import_module(".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__"))
    name = f"{file.stem}_plugin" if file.stem in sys.modules else file.stem
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def load_entry_point(name: str) -> object:
    from importlib.metadata import entry_points  # Slow to import, and seldom needed.

    installed = [point for group in GROUPS for point in entry_points(group=group)]
    named = {point.value: point for point in installed if point.name == name}
    if len(named) == 1:
        return named.popitem()[1].load()
    if named:
        raise TargetError(f"Several entry points have that name. Give one of: {', '.join(named)}.")
    others = [f"It is {point.value} in {point.group}, a group of other things." for point in entry_points(name=name)]
    known = ", ".join(sorted({point.name for point in installed})) or "none"
    lines = [f"No entry point in {', '.join(GROUPS)} has that name.", *others, f"Installed plugins: {known}."]
    raise TargetError("\n".join([*lines, "Name the class as module:Class, or a folder that has a plugin.json."]))


def find(source: dict[str, str]) -> object:
    if "entryPoint" in source:
        return load_entry_point(source["entryPoint"])
    module = import_file(Path(source["file"])) if "file" in source else importlib.import_module(source["module"])
    try:
        return reduce(getattr, source.get("attribute", "").split("."), module)
    except AttributeError:
        classes = [name for name, value in vars(module).items() if isinstance(value, type) and hasattr(value, "plan")]
        own = ", ".join(name for name in classes if not is_from_sdk(vars(module)[name])) or "none"
        raise TargetError(f"Name one of the module's classes after a colon. Its plugin classes: {own}.") from None


class Bridge:
    """Each method is one op of the protocol."""

    def __init__(self) -> None:
        self.plugin_class: Any = None
        self.instances: dict[str, Any] = {}
        self.kept: dict[str, tuple[Any, object, object]] = {}

    def load(self, source: dict[str, str], searchPath: list[str], folder: str) -> object:
        os.chdir(folder)
        sys.path[:] = [*searchPath, *(path for path in sys.path if Path(path) != Path(__file__).resolve().parent)]
        found = self.plugin_class = find(source)
        if not isinstance(found, type):
            raise TargetError(f"It is a {type(found).__name__}, not a class.")
        return {
            "className": found.__name__,
            "bases": [base.__name__ for base in found.__mro__ if is_from_sdk(base)],
            "runtime": f"Python {sys.version.split()[0]}",
        }

    def create(self, instance: str, options: dict[str, object]) -> None:
        self.instances[instance] = self.plugin_class(**options)

    def read(self, instance: str, property: str) -> object:
        plugin = self.instances[instance]
        if property in ("name", "role"):
            return encode(getattr(self.plugin_class, property, None))
        if property == "get_plugin_info":
            return attributes(self.plugin_class.get_plugin_info(), ("name",))
        if property == "capabilities":
            flags = plugin.capabilities()
            if dataclasses.is_dataclass(flags) and not isinstance(flags, type):
                return {"dataclass": encode(dataclasses.asdict(flags))}
            return {"mapping": encode(dict(flags))} if isinstance(flags, Mapping) else type_of(flags)
        value = getattr(plugin, property, None)
        return os.fspath(value) if isinstance(value, os.PathLike) else encode(value)

    def plan(self, instance: str, contract: object, keep: str | None = None) -> object:
        before = encode(contract) if keep else None
        plan = self.instances[instance].plan(contract)
        if keep:
            self.kept[keep] = (plan, before, contract)
        return encode_plan(plan)

    def recall(self, kept: str) -> object:
        plan, before, contract = self.kept[kept]
        return {"plan": encode_plan(plan), "contractBefore": before, "contractNow": encode(contract)}

    def apply(self, instance: str, kept: str) -> object:
        apply = self.instances[instance].apply
        # The SDK's apply reads mappings. A plugin's own may need the very objects that it planned.
        actions = [as_dict(action) if is_from_sdk(apply) else action for action in self.kept[kept][0]]
        return attributes(apply(actions), RESULT_FIELDS)


def describe(error: BaseException) -> object:
    report = traceback.TracebackException.from_exception(error)
    plumbing = (__file__, "<frozen importlib", importlib.__file__)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(plumbing)]
    return {
        "types": [kind.__name__ for kind in type(error).__mro__],
        "message": str(error),
        "traceback": "".join(report.format()).rstrip(),
    }


def exit_with_traceback(status: int) -> NoReturn:
    faulthandler.dump_traceback(2, all_threads=False)
    exit_at_once(status)


def main() -> None:
    os.set_inheritable(CHANNEL, False)
    # However the plugin ends or hangs, stderr then says where.
    os._exit = exit_with_traceback
    faulthandler.enable(all_threads=False)
    if sys.platform != "win32":
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        faulthandler.register(signal.SIGINT, all_threads=False, chain=True)

    bridge = Bridge()
    with open(CHANNEL, "rb") as requests, open(CHANNEL, "wb", closefd=False) as replies:
        for line in requests:
            try:
                request = json.loads(line, object_hook=decode)
                reply = {"value": getattr(bridge, request.pop("op"))(**request)}
            except BaseException as error:
                reply = {"error": describe(error)}
            replies.write(json.dumps(reply).encode() + b"\n")
            replies.flush()
    # Threads that the plugin left running must not keep the process alive.
    exit_at_once(0)


if __name__ == "__main__":
    main()
